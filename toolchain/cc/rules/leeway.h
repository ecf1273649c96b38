// What the command line and the toolkit allow.
#ifndef CC_LEEWAY_H
#define CC_LEEWAY_H

#include <stdbool.h>

typedef struct Leeway {
    bool is_relocatable, has_relaxed_constexpr, has_cuda_12_names, refusals_are_errors;
    int architecture; // such as 75, if -arch names one, or else 0
} Leeway;

#endif
