// Sets up NVIDIA's own Thrust, CUB and libcu++ for the emulator's build. They take us for nvcc, and
// their kernels run on the emulator.
#ifndef CC_CCCL_H
#define CC_CCCL_H

#include "program.h"

// The header that shows which of them a folder has, if `path` is one of theirs. Otherwise null.
const char *cccl_library_of(const char *path);

// For the preprocessor.
List cccl_flags(const Program *program);

#endif
