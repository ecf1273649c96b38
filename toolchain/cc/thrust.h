// Sets up NVIDIA's Thrust for the emulator's build, where its algorithms run on the host.
#ifndef CC__THRUST_H
#define CC__THRUST_H

#include "program.h"

// Flags that include the program's Thrust headers first, where they do not take us for nvcc.
List thrust_flags(const Program *program, const char *for_object);

// Whether it includes CUB or libcu++, whose device code tests __CUDA_ARCH__.
bool uses_device_libraries(const Program *program);

#endif
