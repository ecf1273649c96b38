// What half and bfloat16 share. Arithmetic is done in double, and rounded once.
#ifndef EMU__SMALL_FLOATS_H
#define EMU__SMALL_FLOATS_H

#include <math.h>

#include <type_traits>

#include "../cuda_runtime.h"
#include "rounding.h"

// What an operation costs on a GPU, whatever it takes here. In the instrumented pass ladder-cc
// takes each of these calls out, and puts it on the bill: see cc/compile/prices.c.
#ifdef __CUDACC__
extern "C" void emu_priced_plain() noexcept, emu_priced_fused() noexcept,
    emu_priced_special() noexcept, emu_priced_pair() noexcept;
#define EMU_PRICED(kind) (emu_this_pass == EMU_INSTRUMENTED_PASS ? emu_priced_##kind() : (void)0)
#else
#define EMU_PRICED(kind) (void)0
#endif

namespace emu {

struct RawBits {
    unsigned short x;
};
struct alignas(4) RawPair {
    unsigned short x, y;
};

// The sides of `directed`, and one more.
enum Rounding { DOWN = -1, TO_ZERO, UP, NEAREST };

// A double may lack room for an integer's last bits. One bit then stands for them, so that a later
// rounding is still right.
template <class T> EMU_INLINE double sticky(T x) {
    return (double)x;
}
EMU_INLINE double sticky(unsigned long long x) {
    return (double)(x >> 53 && x % 2048 ? x / 2048 * 2048 | 2048 : x);
}
EMU_INLINE double sticky(long long x) {
    return x < 0 ? -sticky(0 - (unsigned long long)x) : sticky((unsigned long long)x);
}
EMU_INLINE double sticky(long x) {
    return sticky((long long)x);
}
EMU_INLINE double sticky(unsigned long x) {
    return sticky((unsigned long long)x);
}

// a * b + c, nudged off a tie that the exact result is not on. The product must be exact.
inline double fused(double a, double b, double c) {
    const double product = a * b, sum = product + c;
    if (!__builtin_isfinite(sum)) return sum;
    const double lost = fabs(product) > fabs(c) ? product - sum + c : c - sum + product;
    return lost == 0 ? sum : nextafter(sum, lost * INFINITY);
}

template <int FRACTION_BITS> struct Format {
    enum {
        BIAS = (1 << (14 - FRACTION_BITS)) - 1,
        ONE = 1 << FRACTION_BITS,
        INFINITE = 0x8000 - ONE
    };

    static unsigned short round(double x, Rounding how = NEAREST,
                                bool is_arithmetic = false) noexcept {
        if (x != x) return 0x7FFF;
        const unsigned sign = __builtin_signbit(x) ? 0x8000 : 0;
        if (__builtin_isinf(x)) return (unsigned short)(sign | INFINITE);
        const int exponent = x == 0 || ilogb(x) < 1 - BIAS ? 1 - BIAS : ilogb(x);
        const double scaled = ldexp(fabs(x), FRACTION_BITS - exponent);
        const bool grows = how == (sign ? DOWN : UP);
        const double magnitude = (how == NEAREST ? rint(scaled)
                                  : grows        ? ceil(scaled)
                                                 : floor(scaled)) +
                                 (exponent + BIAS - 1) * ONE;
        if (magnitude < (double)INFINITE) return (unsigned short)(sign | (unsigned)magnitude);
        if (how != NEAREST && !grows) return (unsigned short)(sign | (INFINITE - 1));
#ifdef __CUDACC__
        if (emu_this_pass == EMU_INSTRUMENTED_PASS)
            emu_overflowed(x, FRACTION_BITS == 10, is_arithmetic);
#else
        (void)is_arithmetic;
#endif
        return (unsigned short)(sign | INFINITE);
    }
    static float widen(unsigned pattern) noexcept {
        const unsigned magnitude = pattern & 0x7FFF;
        const union {
            unsigned bits;
            float value;
        } normal = {(magnitude + (127 - BIAS) * ONE) << (23 - FRACTION_BITS)};
        const float value = magnitude >= INFINITE ? (magnitude > INFINITE ? NAN : INFINITY)
                            : magnitude >= ONE    ? normal.value
                                               : ldexpf((float)magnitude, 1 - BIAS - FRACTION_BITS);
        return pattern & 0x8000 ? -value : value;
    }
};

// For our own code, which must work without a half's casts.
template <class T> EMU_INLINE auto widened(T number) -> decltype((double)number.wide()) {
    return number.wide();
}
template <class T, class = typename std::enable_if<std::is_arithmetic<T>::value>::type>
EMU_INLINE double widened(T number) {
    return (double)number;
}
template <class T> EMU_INLINE auto narrow(T &number, double value) -> decltype((void)T::of(value)) {
    number = T::of(value);
}
template <class T, class = typename std::enable_if<std::is_arithmetic<T>::value>::type>
EMU_INLINE void narrow(T &number, double value) {
    number = (T)value;
}

} // namespace emu

#endif
