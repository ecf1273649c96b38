// Turns preprocessed CUDA into C++ for the emulator. emu/launch.h shows the result.
#ifndef CC_REWRITE_H
#define CC_REWRITE_H

#include "text.h"

typedef struct Rewritten {
    Text text;
    const char *error; // if set, there is no text
    const char *note;
} Rewritten;

// `checking` asks for the sanitizer's build, in which each __shared__ variable lies apart.
Rewritten rewrite(const char *source, bool checking);

#endif
