// Tells the listeners when a maths function, or a conversion to half, makes a NaN or an infinity.
#ifndef EMU_MATHS_HOOKS_H
#define EMU_MATHS_HOOKS_H

#include <stdbool.h>

// It was made from operands that were not NaN, and an infinity from ones that were finite.
typedef struct NonFinite {
    const char *operation; // a sign such as "/", or a function's name
    int operand_count;
    double operands[2], result;
    bool is_small_arithmetic; // a sum or a product that a half or a bfloat16 cannot hold
} NonFinite;

#endif
