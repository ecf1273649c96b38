// The maths functions whose NaNs and infinities the emulator can trace, by their count of
// arguments. Each has a float form too.
#ifndef EMU_CHECKED_MATHS_H
#define EMU_CHECKED_MATHS_H

// clang-format off
#define EMU_CHECKED_MATHS(ONE, TWO) \
    ONE(exp) ONE(exp2) ONE(exp10) ONE(expm1) ONE(log) ONE(log2) ONE(log10) ONE(log1p) ONE(sqrt) \
    ONE(sin) ONE(cos) ONE(tan) ONE(asin) ONE(acos) ONE(sinh) ONE(cosh) ONE(acosh) ONE(atanh) \
    ONE(tgamma) TWO(pow) TWO(fmod)
// clang-format on

#endif
