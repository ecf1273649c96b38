// Turns preprocessed CUDA into C++ for the emulator. emu/launch.h shows the result.
#ifndef CC_REWRITE_H
#define CC_REWRITE_H

#include "../text.h"

// These have the numbers of EmuPass, in emu/core.h.
typedef enum Pass { HOST_PASS, FAST_PASS, CHECKED_PASS } Pass;

typedef struct Rewriting {
    Pass pass;
    const char *unit;   // tells this source from the program's others: hexadecimal digits
    const char *folder; // that the names of its files are relative to
    bool marks_flow;    // of loops, branches and local arrays, in the checked pass
    bool is_for_clang;  // each compiler needs help with a check: see casts.h, and rewrite.c
} Rewriting;

typedef struct Rewritten {
    Text text;
    const char *error; // if set, there is no text
} Rewritten;

Rewritten rewrite(const char *source, Rewriting how);

#endif
