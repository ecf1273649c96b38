// Compiles one of the emulator's passes over a source, with the host's compiler.
#ifndef CC_FOR_EMULATOR_H
#define CC_FOR_EMULATOR_H

#include "toolchain/cc/source/program.h"

bool compile_for_emulator(const Program *program, Part part, const char *source,
                          const char *object);

// Where that leaves its messages about what nvcc would refuse.
const char *refusals_path(const char *source, Part part);

#endif
