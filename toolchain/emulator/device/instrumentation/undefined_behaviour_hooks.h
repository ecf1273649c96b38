// Announces indices and arithmetic that C leaves undefined. The instrumented pass is compiled with
// parts of -fsanitize=undefined, and these hooks stand in for libubsan.
#ifndef EMU_UNDEFINED_BEHAVIOUR_HOOKS_H
#define EMU_UNDEFINED_BEHAVIOUR_HOOKS_H

#include "support/base.h"

typedef struct UndefinedBehaviour {
    enum {
        INDEX_OUT_OF_BOUNDS,
        SIGNED_OVERFLOW,
        SHIFT_TOO_FAR,
        CAST_OUT_OF_RANGE,
        INDEX_WRAPPED
    } kind;
    const char *type; // of the array or of the result, in quotes
    unsigned bits;    // of the result
    bool is_signed;
    long long left, right; // the operands. An index or a shift's count is `right`
    char operation;
    double real; // what is cast
    const void *code;
} UndefinedBehaviour;

#endif
