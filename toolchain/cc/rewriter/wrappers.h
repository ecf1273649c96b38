// Wraps an operand in one of the types of emu/device_arithmetic.h. Each is chosen by the compiler,
// from the types around it, and changes nothing unless they are reals.
#ifndef CC_WRAPPERS_H
#define CC_WRAPPERS_H

#include "operands.h"

// "decltype((tokens))", or null if they cannot be repeated there.
const char *type_of(const Rewriter *rewriter, Span span);

// For `left * right`, which is added to `addend`. Returns false if it is left as it is.
bool wrap_factor(Rewriter *rewriter, Span left, Span right, const char *addend_type);

// For a value that becomes a `type`, which may be an integer.
void wrap_conversion(Rewriter *rewriter, const char *type, Span value);

// For `left sign right`, under -ftz or --use_fast_math.
void wrap_right_operand(Rewriter *rewriter, Span left, const Token *sign, Span right);

// For the element that a statement assigns to.
void wrap_volatile_store(Rewriter *rewriter, Span element);

#endif
