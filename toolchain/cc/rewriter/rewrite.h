// Turns preprocessed CUDA into C++ for the emulator. emu/launch.h shows the result.
#ifndef CC_REWRITE_H
#define CC_REWRITE_H

#include "pass.h"
#include "toolchain/support/text.h"

typedef struct Rewritten {
    Text text;
    const char *error; // if set, there is no text
} Rewritten;

Rewritten rewrite(const char *source, Rewriting how);

#endif
