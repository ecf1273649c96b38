// What the rewriter is asked to make of a source.
#ifndef CC_PASS_H
#define CC_PASS_H

#include "toolchain/ptx/mnemonic.h"
#include "toolchain/support/text.h"

// These have the numbers of EmuPass, in emu/core.h.
typedef enum Pass { HOST_PASS, FAST_PASS, INSTRUMENTED_PASS } Pass;

// What nvcc's options make of device code's arithmetic.
typedef struct Arithmetic {
    bool fuses;                               // -fmad
    bool flushes_subnormals;                  // -ftz
    bool divides_roughly, has_fast_functions; // --use_fast_math
} Arithmetic;

typedef struct Rewriting {
    Pass pass;
    Architecture architecture;
    bool is_architecture_named; // by -arch. Otherwise the program may be for any GPU
    Arithmetic arithmetic;
    const char *unit;          // tells this source from the program's others: hexadecimal digits
    const char *folder;        // that the names of its files are relative to
    bool marks_flow;           // of loops, branches and local arrays, in the instrumented pass
    bool rewrites_expressions; // see expressions.h
    bool leaves_kernels_out;
    bool is_for_clang; // each compiler needs help with a check: see casts.h, and rewrite.c
    bool is_plain_cxx; // not a .cu file
    bool is_relocatable;
    // Each has "file:line" of errors that an earlier rewriting caused.
    List plain_lines; // keep their expressions as they are
    List unfollowed;  // their functions get no marks
} Rewriting;

#endif
