// Gives device code a GPU's arithmetic, in the same way in every pass and with either compiler:
//
//   a * b + c        emu::Factor<...>{a} * b + c                  rounds once, as nvcc's does
//   int i = x;       int i = static_cast<emu::Converted<...>>(x); saturates
//
// emu/device_arithmetic.h has those types.
#ifndef CC_EXPRESSIONS_H
#define CC_EXPRESSIONS_H

#include "rewriter.h"

// This comes before any other edit of the function, since each later edit goes outside it.
void expressions_rewrite(Rewriter *rewriter, Declaration function);

#endif
