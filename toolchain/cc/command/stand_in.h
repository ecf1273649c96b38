// What build systems ask of an nvcc, answered for the stand-in toolkit in lib/cuda-ladder/toolkit/.
// Its nvcc is ladder-cc, building for the emulator alone, except under `ladder make`.
#ifndef CC_STAND_IN_H
#define CC_STAND_IN_H

// CMake knows the compiler by the first of these lines, and its version by the second.
#define STAND_IN_VERSION                                                                           \
    "nvcc: NVIDIA (R) Cuda compiler driver\nCuda compilation tools, release 12.0, V12.0.0"

// For -v: where the toolkit is, and how to link with it, in the form that nvcc gives them.
void stand_in_describe(void);

#endif
