// Sets up NVIDIA's own Thrust, CUB and libcu++ for the emulator's build.
//
// Thrust alone uses its host back end, which builds and runs quickly. CUB and libcu++ need to take
// us for nvcc, and their kernels run on the emulator. Beside them, so do Thrust's.
#ifndef CC_CCCL_H
#define CC_CCCL_H

#include "program.h"

// Whether it includes CUB or libcu++.
bool uses_device_libraries(const Program *program);

// For the preprocessor.
List cccl_flags(const Program *program, const char *for_object);

#endif
