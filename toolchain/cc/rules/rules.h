// Finds what the emulator accepts and nvcc refuses. In a doubtful case it says nothing.
#ifndef CC_RULES_H
#define CC_RULES_H

#include "leeway.h"

// Returns the messages, which may be empty. Without `assembly`, which is the instrumented pass's,
// it looks only for names that CUDA 13 removed.
const char *rules_review(const char *preprocessed, const char *assembly, Leeway leeway);

#endif
