// Integer intrinsics, and reading one type's bits as another's.
#ifndef EMU_BITS_H
#define EMU_BITS_H

#include "core.h"

inline int __popc(unsigned x) {
    return __builtin_popcount(x);
}
inline int __popcll(unsigned long long x) {
    return __builtin_popcountll(x);
}
inline int __clz(int x) {
    return x ? __builtin_clz(x) : 32;
}
inline int __clzll(long long x) {
    return x ? __builtin_clzll(x) : 64;
}
inline int __ffs(int x) {
    return __builtin_ffs(x);
}
inline int __ffsll(long long x) {
    return __builtin_ffsll(x);
}

inline unsigned long long __brevll(unsigned long long x) {
    unsigned long long reversed = 0;
    for (int bit = 0; bit < 64; bit++)
        reversed = reversed << 1 | (x >> bit & 1);
    return reversed;
}
inline unsigned __brev(unsigned x) {
    return (unsigned)(__brevll(x) >> 32);
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    const __uint64_t bytes = (__uint64_t)high << 32 | low;
    unsigned picked = 0;
    for (int i = 0; i < 4; i++)
        picked |= (unsigned)(bytes >> 8 * (selector >> 4 * i & 7) & 255) << 8 * i;
    return picked;
}

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
    return (unsigned)(((__uint64_t)high << 32 | low) << (shift & 31) >> 32);
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
    return (unsigned)(((__uint64_t)high << 32 | low) >> (shift & 31));
}

inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
    return shift < 32 ? __funnelshift_l(low, high, shift) : low;
}
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
    return shift < 32 ? __funnelshift_r(low, high, shift) : high;
}

inline int __mulhi(int a, int b) {
    return (int)((__int64_t)a * b >> 32);
}
inline unsigned __umulhi(unsigned a, unsigned b) {
    return (unsigned)((__uint64_t)a * b >> 32);
}
inline long long __mul64hi(long long a, long long b) {
    return (long long)(__extension__(__int128) a * b >> 64);
}
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    return (unsigned long long)(__extension__(unsigned __int128) a * b >> 64);
}
inline unsigned __umul24(unsigned a, unsigned b) {
    return (a & 0xffffff) * (b & 0xffffff);
}
inline int __mul24(int a, int b) {
    return (int)((__int64_t)((int)((unsigned)a << 8) >> 8) * ((int)((unsigned)b << 8) >> 8));
}
inline unsigned __sad(int a, int b, unsigned sum) {
    return sum + (a > b ? (unsigned)a - b : (unsigned)b - a);
}
inline unsigned __usad(unsigned a, unsigned b, unsigned sum) {
    return sum + (a > b ? a - b : b - a);
}

inline int __hadd(int a, int b) {
    return (int)(((__int64_t)a + b) >> 1);
}
inline int __rhadd(int a, int b) {
    return (int)(((__int64_t)a + b + 1) >> 1);
}
inline unsigned __uhadd(unsigned a, unsigned b) {
    return (unsigned)(((__uint64_t)a + b) >> 1);
}

inline unsigned __urhadd(unsigned a, unsigned b) {
    return (unsigned)(((__uint64_t)a + b + 1) >> 1);
}

// The position of the nth set bit from `base` up, or down if n is negative.
inline unsigned __fns(unsigned mask, unsigned base, int n) {
    if (n == 0) return mask >> base & 1 ? base : ~0u;
    const int step = n > 0 ? 1 : -1;
    for (unsigned bit = base; bit < 32; bit += step)
        if (mask >> bit & 1 && (n -= step) == 0) return bit;
    return ~0u;
}

#define EMU_SAME_BITS(name, From, To)                                                              \
    inline To name(From from) {                                                                    \
        To to;                                                                                     \
        __builtin_memcpy(&to, &from, sizeof to);                                                   \
        return to;                                                                                 \
    }
EMU_SAME_BITS(__float_as_int, float, int)
EMU_SAME_BITS(__float_as_uint, float, unsigned)
EMU_SAME_BITS(__int_as_float, int, float)
EMU_SAME_BITS(__uint_as_float, unsigned, float)
EMU_SAME_BITS(__double_as_longlong, double, long long)
EMU_SAME_BITS(__longlong_as_double, long long, double)
#undef EMU_SAME_BITS

inline int __double2hiint(double x) {
    return (int)(__double_as_longlong(x) >> 32);
}
inline int __double2loint(double x) {
    return (int)__double_as_longlong(x);
}
inline double __hiloint2double(int high, int low) {
    return __longlong_as_double((long long)((__uint64_t)high << 32 | (unsigned)low));
}

#endif
