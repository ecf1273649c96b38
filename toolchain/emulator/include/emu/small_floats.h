// What half and bfloat16 share. Arithmetic is done in double, and rounded once.
#ifndef EMU__SMALL_FLOATS_H
#define EMU__SMALL_FLOATS_H

#include <math.h>
#include <stdint.h>

#include <type_traits>

#include "../cuda_runtime.h"

namespace emu {

struct RawBits {
    unsigned short x;
};

// X(name, result from a and b)
#define EMU_SMALL_UNARY(X)                                                                         \
    X(sqrt)                                                                                        \
    X(exp) X(exp2) X(exp10) X(log) X(log2) X(log10) X(sin) X(cos) X(floor) X(ceil) X(trunc) X(rint)
#define EMU_SMALL_OPERATORS(X) X(add, +) X(sub, -) X(mul, *) X(div, /)
#define EMU_SMALL_COMPARISONS(X) X(eq, ==) X(ne, !=) X(lt, <) X(le, <=) X(gt, >) X(ge, >=)
#define EMU_FRIEND friend __attribute__((always_inline))

template <int FRACTION_BITS> struct Small {
    enum {
        BIAS = (1 << (14 - FRACTION_BITS)) - 1,
        ONE = 1 << FRACTION_BITS,
        INFINITE = 0x8000 - ONE
    };
    unsigned short bits;

    static unsigned short round(double x) {
        if (x != x) return 0x7FFF;
        const int exponent = x == 0 || ilogb(x) < 1 - BIAS ? 1 - BIAS : ilogb(x);
        const double magnitude = exponent > BIAS ? (double)INFINITE
                                                 : rint(ldexp(fabs(x), FRACTION_BITS - exponent)) +
                                                       (exponent + BIAS - 1) * ONE;
        return (unsigned short)((unsigned)magnitude | (__builtin_signbit(x) ? 0x8000 : 0));
    }
    static float widen(unsigned pattern) {
        const int exponent = (pattern & 0x7FFF) / ONE, fraction = pattern % ONE;
        const float magnitude = (pattern & INFINITE) == INFINITE
                                    ? (fraction ? NAN : INFINITY)
                                    : ldexpf((float)(fraction + (exponent ? ONE : 0)),
                                             exponent + !exponent - BIAS - FRACTION_BITS);
        return pattern & 0x8000 ? -magnitude : magnitude;
    }

    Small() = default;
    EMU_METHOD Small(RawBits raw) : bits(raw.x) {}
    template <class T, class = typename std::enable_if<std::is_arithmetic<T>::value>::type>
    EMU_METHOD Small(T value) : bits(round((double)value)) {}
    EMU_METHOD operator float() const {
        return widen(bits);
    }
    EMU_METHOD operator RawBits() const {
        return {bits};
    }
    EMU_METHOD double wide() const {
        return widen(bits);
    }

#define EMU_DEFINE(name, sign)                                                                     \
    EMU_FRIEND Small operator sign(Small a, Small b) {                                             \
        return a.wide() sign b.wide();                                                             \
    }                                                                                              \
    EMU_FRIEND Small &operator sign##=(Small &a, Small b) {                                        \
        return a = a sign b;                                                                       \
    }                                                                                              \
    EMU_FRIEND Small __h##name(Small a, Small b) {                                                 \
        return a sign b;                                                                           \
    }                                                                                              \
    EMU_FRIEND Small __h##name##_rn(Small a, Small b) {                                            \
        return a sign b;                                                                           \
    }
    EMU_SMALL_OPERATORS(EMU_DEFINE)
#undef EMU_DEFINE
#define EMU_DEFINE(name, sign)                                                                     \
    EMU_FRIEND bool operator sign(Small a, Small b) {                                              \
        return a.wide() sign b.wide();                                                             \
    }                                                                                              \
    EMU_FRIEND bool __h##name(Small a, Small b) {                                                  \
        return a sign b && !isnan(a.wide()) && !isnan(b.wide());                                   \
    }
    EMU_SMALL_COMPARISONS(EMU_DEFINE)
#undef EMU_DEFINE
#define EMU_DEFINE(name)                                                                           \
    EMU_FRIEND Small h##name(Small a) {                                                            \
        return ::name(a.wide());                                                                   \
    }
    EMU_SMALL_UNARY(EMU_DEFINE)
#undef EMU_DEFINE
    EMU_FRIEND Small operator-(Small a) {
        return -a.wide();
    }
    EMU_FRIEND Small __hneg(Small a) {
        return -a;
    }
    EMU_FRIEND Small __habs(Small a) {
        return fabs(a.wide());
    }
    EMU_FRIEND Small hrcp(Small a) {
        return 1 / a.wide();
    }
    EMU_FRIEND Small hrsqrt(Small a) {
        return 1 / sqrt(a.wide());
    }
    EMU_FRIEND Small __hfma(Small a, Small b, Small c) {
        return fma(a.wide(), b.wide(), c.wide());
    }
    EMU_FRIEND Small __hmin(Small a, Small b) {
        return fmin(a.wide(), b.wide());
    }
    EMU_FRIEND Small __hmax(Small a, Small b) {
        return fmax(a.wide(), b.wide());
    }
    EMU_FRIEND bool __hisnan(Small a) {
        return isnan(a.wide());
    }
    EMU_FRIEND int __hisinf(Small a) {
        return __builtin_isinf_sign(a.wide());
    }
#ifdef __CUDACC__
    EMU_FRIEND Small atomicAdd(Small *address, Small value) {
        return RawBits{atomic(&address->bits, EMU_UPDATE, [value](unsigned short old) {
            return (Small(RawBits{old}) + value).bits;
        })};
    }
#endif
};

template <class One> struct alignas(4) Pair {
    One x, y;

    Pair() = default;
    EMU_METHOD Pair(One low, One high) : x(low), y(high) {}

#define EMU_DEFINE(name, sign)                                                                     \
    EMU_FRIEND Pair operator sign(Pair a, Pair b) {                                                \
        return {a.x sign b.x, a.y sign b.y};                                                       \
    }                                                                                              \
    EMU_FRIEND Pair &operator sign##=(Pair &a, Pair b) {                                           \
        return a = a sign b;                                                                       \
    }                                                                                              \
    EMU_FRIEND Pair __h##name##2(Pair a, Pair b) {                                                 \
        return a sign b;                                                                           \
    }
    EMU_SMALL_OPERATORS(EMU_DEFINE)
#undef EMU_DEFINE
#define EMU_DEFINE(name, sign)                                                                     \
    EMU_FRIEND Pair __h##name##2(Pair a, Pair b) {                                                 \
        return {__h##name(a.x, b.x), __h##name(a.y, b.y)};                                         \
    }                                                                                              \
    EMU_FRIEND bool __hb##name##2(Pair a, Pair b) {                                                \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                         \
    }                                                                                              \
    EMU_FRIEND bool operator sign(Pair a, Pair b) {                                                \
        return a.x sign b.x && a.y sign b.y;                                                       \
    }
    EMU_SMALL_COMPARISONS(EMU_DEFINE)
#undef EMU_DEFINE
#define EMU_DEFINE(name)                                                                           \
    EMU_FRIEND Pair h2##name(Pair a) {                                                             \
        return {h##name(a.x), h##name(a.y)};                                                       \
    }
    EMU_SMALL_UNARY(EMU_DEFINE)
#undef EMU_DEFINE
    EMU_FRIEND Pair operator-(Pair a) {
        return {-a.x, -a.y};
    }
    EMU_FRIEND Pair __hneg2(Pair a) {
        return -a;
    }
    EMU_FRIEND Pair __habs2(Pair a) {
        return {__habs(a.x), __habs(a.y)};
    }
    EMU_FRIEND Pair __h2div(Pair a, Pair b) {
        return a / b;
    }
    EMU_FRIEND Pair __hfma2(Pair a, Pair b, Pair c) {
        return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
    }
    EMU_FRIEND Pair __hmin2(Pair a, Pair b) {
        return {__hmin(a.x, b.x), __hmin(a.y, b.y)};
    }
    EMU_FRIEND Pair __hmax2(Pair a, Pair b) {
        return {__hmax(a.x, b.x), __hmax(a.y, b.y)};
    }
    EMU_FRIEND Pair __lowhigh2highlow(Pair a) {
        return {a.y, a.x};
    }
    EMU_FRIEND float __low2float(Pair a) {
        return a.x;
    }
    EMU_FRIEND float __high2float(Pair a) {
        return a.y;
    }
#ifdef __CUDACC__
    EMU_FRIEND Pair atomicAdd(Pair *address, Pair value) {
        return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};
    }
#endif
};

#undef EMU_FRIEND
#undef EMU_SMALL_COMPARISONS
#undef EMU_SMALL_OPERATORS
#undef EMU_SMALL_UNARY

} // namespace emu

// The conversions have the type's name in theirs.
#define EMU_SMALL_CONVERSIONS(name, One, Two)                                                      \
    EMU_INLINE One __float2##name(float x) {                                                       \
        return x;                                                                                  \
    }                                                                                              \
    EMU_INLINE One __float2##name##_rn(float x) {                                                  \
        return x;                                                                                  \
    }                                                                                              \
    EMU_INLINE One __double2##name(double x) {                                                     \
        return x;                                                                                  \
    }                                                                                              \
    EMU_INLINE One __int2##name##_rn(int x) {                                                      \
        return x;                                                                                  \
    }                                                                                              \
    EMU_INLINE One __uint2##name##_rn(unsigned x) {                                                \
        return x;                                                                                  \
    }                                                                                              \
    EMU_INLINE One __ushort_as_##name(unsigned short x) {                                          \
        return emu::RawBits{x};                                                                    \
    }                                                                                              \
    EMU_INLINE One __short_as_##name(short x) {                                                    \
        return emu::RawBits{(unsigned short)x};                                                    \
    }                                                                                              \
    EMU_INLINE One __low2##name(Two a) {                                                           \
        return a.x;                                                                                \
    }                                                                                              \
    EMU_INLINE One __high2##name(Two a) {                                                          \
        return a.y;                                                                                \
    }                                                                                              \
    EMU_INLINE float __##name##2float(One a) {                                                     \
        return a;                                                                                  \
    }                                                                                              \
    EMU_INLINE int __##name##2int_rn(One a) {                                                      \
        return (int)rintf(a);                                                                      \
    }                                                                                              \
    EMU_INLINE int __##name##2int_rz(One a) {                                                      \
        return (int)(float)a;                                                                      \
    }                                                                                              \
    EMU_INLINE unsigned short __##name##_as_ushort(One a) {                                        \
        return a.bits;                                                                             \
    }                                                                                              \
    EMU_INLINE short __##name##_as_short(One a) {                                                  \
        return (short)a.bits;                                                                      \
    }                                                                                              \
    EMU_INLINE Two make_##name##2(One x, One y) {                                                  \
        return {x, y};                                                                             \
    }                                                                                              \
    EMU_INLINE Two __halves2##name##2(One x, One y) {                                              \
        return {x, y};                                                                             \
    }                                                                                              \
    EMU_INLINE Two __##name##2##name##2(One x) {                                                   \
        return {x, x};                                                                             \
    }                                                                                              \
    EMU_INLINE Two __float2##name##2_rn(float x) {                                                 \
        return {x, x};                                                                             \
    }                                                                                              \
    EMU_INLINE Two __floats2##name##2_rn(float x, float y) {                                       \
        return {x, y};                                                                             \
    }                                                                                              \
    EMU_INLINE Two __float22##name##2_rn(float2 a) {                                               \
        return {a.x, a.y};                                                                         \
    }                                                                                              \
    EMU_INLINE float2 __##name##22float2(Two a) {                                                  \
        return make_float2(a.x, a.y);                                                              \
    }

#endif
