// Compiles a source for the GPU, with nvcc.
#ifndef CC_FOR_GPU_H
#define CC_FOR_GPU_H

#include "toolchain/cc/source/program.h"

bool compile_for_gpu(const Program *program, const char *source, const char *object);

// Adds the object that joins separately compiled device code.
bool gpu_link_device_code(const Program *program, List *objects);

// From nvcc's log: what the user should see, and a line of "symbol registers" for each kernel.
const char *gpu_messages(const Request *request, const char *log);
const char *gpu_registers(const char *log);

// Why nvcc cannot compile even an empty kernel, as when the host's gcc is too new. Null if it can.
const char *gpu_compiler_complaint(const Program *program);

#endif
