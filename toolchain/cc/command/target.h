// The device that the emulator presents, and the code that it runs, as -arch names them.
#ifndef CC_TARGET_H
#define CC_TARGET_H

#include "request.h"

typedef struct Target {
    int device, code; // compute capabilities, such as 86. __CUDA_ARCH__ is ten times the second
    bool is_specific; // as sm_90a is
    bool is_named;    // by the command line
} Target;

// A program that uses Hopper's wrappers gets sm_90a for sm_90, and by default.
Target target_of(const Request *request, bool uses_hopper);

#endif
