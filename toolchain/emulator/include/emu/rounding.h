// Arithmetic and conversions that name their rounding: to nearest, to zero, down or up.
#ifndef EMU__ROUNDING_H
#define EMU__ROUNDING_H

#include <math.h>

#include "core.h"

namespace emu {

// An exact value's neighbour on that side, which is 0 for "toward zero".
template <class T> T directed(long double exact, int side) {
    const T nearest = (T)exact;
    if (side == 0) side = exact > 0 ? -1 : 1;
    return (side < 0 ? nearest > exact : nearest < exact) ? nextafter(nearest, (T)(side * INFINITY))
                                                          : nearest;
}

// A GPU's conversions saturate. NaN becomes 0, or only the top bit if either type has 64 bits.
template <class T> T saturated(double whole, bool is_from_double = false) {
    const T most = (T)(~0ull >> (64 - 8 * sizeof(T) + (T(-1) < 0))), least = (T)~most;
    return whole != whole ? (T)(sizeof(T) == 8 || is_from_double ? 1ull << (8 * sizeof(T) - 1) : 0)
           : whole >= (double)most  ? most
           : whole <= (double)least ? least
                                    : (T)whole;
}

} // namespace emu

#define EMU_TO_WHOLE(suffix, round, From, name, To)                                                \
    inline To __##From##2##name##_##suffix(From x) {                                               \
        return emu::saturated<To>(round((double)x), sizeof x == 8);                                \
    }
#define EMU_TO_WHOLES(...)                                                                         \
    EMU_TO_WHOLE(__VA_ARGS__, int, int)                                                            \
    EMU_TO_WHOLE(__VA_ARGS__, uint, unsigned)                                                      \
    EMU_TO_WHOLE(__VA_ARGS__, ll, long long) EMU_TO_WHOLE(__VA_ARGS__, ull, unsigned long long)
#define EMU_ROUNDING(suffix, round, to)                                                            \
    EMU_TO_WHOLES(suffix, round, float)                                                            \
    EMU_TO_WHOLES(suffix, round, double)                                                           \
    inline float __int2float_##suffix(int x) {                                                     \
        return to(float, x);                                                                       \
    }                                                                                              \
    inline float __uint2float_##suffix(unsigned x) {                                               \
        return to(float, x);                                                                       \
    }                                                                                              \
    inline float __ll2float_##suffix(long long x) {                                                \
        return to(float, x);                                                                       \
    }                                                                                              \
    inline float __ull2float_##suffix(unsigned long long x) {                                      \
        return to(float, x);                                                                       \
    }                                                                                              \
    inline float __double2float_##suffix(double x) {                                               \
        return to(float, x);                                                                       \
    }                                                                                              \
    inline double __ll2double_##suffix(long long x) {                                              \
        return to(double, x);                                                                      \
    }                                                                                              \
    inline double __ull2double_##suffix(unsigned long long x) {                                    \
        return to(double, x);                                                                      \
    }
#define EMU_DIRECTED_IN(T, t, fused, suffix, side)                                                 \
    inline T __##t##add_##suffix(T a, T b) {                                                       \
        return (T)emu_directed('+', side, sizeof(T), a, b, 0);                                     \
    }                                                                                              \
    inline T __##t##sub_##suffix(T a, T b) {                                                       \
        return (T)emu_directed('+', side, sizeof(T), a, -b, 0);                                    \
    }                                                                                              \
    inline T __##t##mul_##suffix(T a, T b) {                                                       \
        return (T)emu_directed('*', side, sizeof(T), a, b, 0);                                     \
    }                                                                                              \
    inline T __##t##div_##suffix(T a, T b) {                                                       \
        return (T)emu_directed('/', side, sizeof(T), a, b, 0);                                     \
    }                                                                                              \
    inline T __##t##rcp_##suffix(T a) {                                                            \
        return (T)emu_directed('/', side, sizeof(T), 1, a, 0);                                     \
    }                                                                                              \
    inline T __##t##sqrt_##suffix(T a) {                                                           \
        return (T)emu_directed('s', side, sizeof(T), a, 0, 0);                                     \
    }                                                                                              \
    inline T fused##_##suffix(T a, T b, T c) {                                                     \
        return (T)emu_directed('f', side, sizeof(T), a, b, c);                                     \
    }
#define EMU_DIRECTED(suffix, round, to, side)                                                      \
    EMU_ROUNDING(suffix, round, to)                                                                \
    EMU_DIRECTED_IN(float, f, __fmaf, suffix, side)                                                \
    EMU_DIRECTED_IN(double, d, __fma, suffix, side)                                                \
    inline float __fmaf_ieee_##suffix(float a, float b, float c) {                                 \
        return __fmaf_##suffix(a, b, c);                                                           \
    }
#define EMU_NEAREST(T, x) (T)(x)
#define EMU_TO_ZERO(T, x) emu::directed<T>(x, 0)
#define EMU_DOWN(T, x) emu::directed<T>(x, -1)
#define EMU_UP(T, x) emu::directed<T>(x, 1)
EMU_ROUNDING(rn, rint, EMU_NEAREST)
EMU_DIRECTED(rz, trunc, EMU_TO_ZERO, 0)
EMU_DIRECTED(rd, floor, EMU_DOWN, -1)
EMU_DIRECTED(ru, ceil, EMU_UP, 1)

inline double __int2double_rn(int x) {
    return x;
}
inline double __uint2double_rn(unsigned x) {
    return x;
}

// To nearest, and never fused: how the emulator does all of its arithmetic.
#define EMU_PLAIN(T, t, fma_name)                                                                  \
    inline T __##t##add_rn(T a, T b) {                                                             \
        return a + b;                                                                              \
    }                                                                                              \
    inline T __##t##sub_rn(T a, T b) {                                                             \
        return a - b;                                                                              \
    }                                                                                              \
    inline T __##t##mul_rn(T a, T b) {                                                             \
        return a * b;                                                                              \
    }                                                                                              \
    inline T __##t##div_rn(T a, T b) {                                                             \
        return a / b;                                                                              \
    }                                                                                              \
    inline T __##t##rcp_rn(T x) {                                                                  \
        return 1 / x;                                                                              \
    }                                                                                              \
    inline T __##t##sqrt_rn(T x) {                                                                 \
        return sqrt(x);                                                                            \
    }                                                                                              \
    inline T fma_name(T a, T b, T c) {                                                             \
        return fma(a, b, c);                                                                       \
    }
EMU_PLAIN(float, f, __fmaf_rn)
EMU_PLAIN(double, d, __fma_rn)
inline float __fmaf_ieee_rn(float a, float b, float c) {
    return fmaf(a, b, c);
}
inline float __frsqrt_rn(float x) {
    return (float)(1 / sqrt((double)x));
}

#endif
