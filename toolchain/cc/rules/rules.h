// Finds what the emulator accepts and nvcc refuses. In a doubtful case it says nothing.
#ifndef CC_RULES_H
#define CC_RULES_H

#include <stdbool.h>

// What the command line and the toolkit allow.
typedef struct Leeway {
    bool is_relocatable, has_relaxed_constexpr, has_cuda_12_names, refusals_are_errors;
} Leeway;

// Returns the messages, which may be empty. Without `assembly`, which is the instrumented pass's,
// it looks only for names that CUDA 13 removed.
const char *rules_review(const char *preprocessed, const char *assembly, Leeway leeway);

#endif
