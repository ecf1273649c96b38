// What the rewriter is asked to make of a source.
#ifndef CC_PASS_H
#define CC_PASS_H

#include "toolchain/ptx/mnemonic.h"
#include "toolchain/support/text.h"

// These have the numbers of EmuPass, in emu/core.h.
typedef enum Pass { HOST_PASS, FAST_PASS, INSTRUMENTED_PASS } Pass;

typedef struct Rewriting {
    Pass pass;
    Architecture architecture;
    const char *unit;   // tells this source from the program's others: hexadecimal digits
    const char *folder; // that the names of its files are relative to
    bool marks_flow;    // of loops, branches and local arrays, in the instrumented pass
    bool is_for_clang;  // each compiler needs help with a check: see casts.h, and rewrite.c
    bool is_plain_cxx;  // not a .cu file
    bool is_relocatable;
    List unfollowed; // "file:line" of errors that the marks caused. Their functions get none
} Rewriting;

#endif
