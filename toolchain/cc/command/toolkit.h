// Finds the compilers and our own files, and chooses the GPU architectures to build for.
#ifndef CC_TOOLKIT_H
#define CC_TOOLKIT_H

#include "request.h"

typedef struct Toolkit {
    const char *headers, *library, *emulator_library, *launcher_library, *runtime_library; // ours
    const char *cxx;
    int clang_version; // 0 for gcc

    const char *nvcc; // null if there is none, and then so is the rest
    int cuda_version; // 12040 for 12.4
    bool shares_ptx;  // sm_80's PTX serves every later architecture
    bool has_guessed; // the architectures, since none was named and there is no GPU
    bool uses_hopper; // so sm_90 means sm_90a
    List gencode_flags;
    Text gpu_code; // such as "sm_80 sm_90 compute_90"
} Toolkit;

Toolkit toolkit_find(const Request *request);

// Builds for the codes of a list such as `gpu_code`, from now on.
void toolkit_use_codes(Toolkit *toolkit, const char *list);

// Returns whether there were any such architectures.
bool toolkit_drop_guesses_below(Toolkit *toolkit, int number);

// Runs nvcc to find the folder of its libraries. Null if they are in the linker's own folders.
const char *toolkit_cuda_libraries(const Toolkit *toolkit);

#endif
