// Turns preprocessed CUDA into C++ for the emulator. emu/launch.h shows the result.
#ifndef CC_REWRITE_H
#define CC_REWRITE_H

#include "text.h"

typedef struct Rewritten {
    Text text;
    const char *error; // if set, there is no text
    const char *note;
} Rewritten;

// The sanitizer's build keeps each __shared__ variable apart. For the last of these, see casts.h.
typedef enum Checks { NO_CHECKS, CHECKS, CHECKS_AND_CASTS } Checks;

Rewritten rewrite(const char *source, Checks checks);

#endif
