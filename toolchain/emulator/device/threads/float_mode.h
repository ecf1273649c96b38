// The processor's way of rounding, and whether it flushes subnormal numbers to zero. A kernel gets
// its own, whatever the host has chosen.
#ifndef EMU_FLOAT_MODE_H
#define EMU_FLOAT_MODE_H

#include "support/base.h"

typedef uint64_t FloatMode;

#ifdef __x86_64__
enum { PLAIN_FLOAT_MODE = 0x1F80, FLUSHING = 0x8040 }; // the bits of MXCSR

static inline FloatMode float_mode(void) {
    return __builtin_ia32_stmxcsr();
}

static inline void float_mode_set(FloatMode mode) {
    __builtin_ia32_ldmxcsr((unsigned)mode);
}
#else
enum { PLAIN_FLOAT_MODE = 0, FLUSHING = 1 << 24 }; // the bits of ARM's FPCR

static inline FloatMode float_mode(void) {
    FloatMode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void float_mode_set(FloatMode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}
#endif

#endif
