// What half and bfloat16 share. Arithmetic is done in double, and rounded once.
#ifndef EMU__SMALL_FLOATS_H
#define EMU__SMALL_FLOATS_H

#include <math.h>

#include <type_traits>

#include "../cuda_runtime.h"
#include "rounding.h"

// As a base, this has a call such as __ldg(&value) look in the global namespace, where the
// toolkit's half is.
struct EmuGlobalType {};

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
    if (!isfinite(sum)) return sum;
    const double lost = fabs(product) > fabs(c) ? product - sum + c : c - sum + product;
    return lost == 0 ? sum : nextafter(sum, lost * INFINITY);
}

// X(name, result from a and b)
#define EMU_SMALL_UNARY(X)                                                                         \
    X(sqrt)                                                                                        \
    X(tanh)                                                                                        \
    X(exp) X(exp2) X(exp10) X(log) X(log2) X(log10) X(sin) X(cos) X(floor) X(ceil) X(trunc) X(rint)
#define EMU_SMALL_OPERATORS(X) X(add, +) X(sub, -) X(mul, *) X(div, /)
#define EMU_SMALL_COMPARISONS(X) X(eq, ==) X(ne, !=) X(lt, <) X(le, <=) X(gt, >) X(ge, >=)
#define EMU_FRIEND friend __attribute__((always_inline))
#define EMU_SMALL_STEPS(T, one)                                                                    \
    EMU_FRIEND T operator+(T a) {                                                                  \
        return a;                                                                                  \
    }                                                                                              \
    EMU_FRIEND T &operator++(T &a) {                                                               \
        return a += one;                                                                           \
    }                                                                                              \
    EMU_FRIEND T &operator--(T &a) {                                                               \
        return a -= one;                                                                           \
    }                                                                                              \
    EMU_FRIEND T operator++(T &a, int) {                                                           \
        const T old = a;                                                                           \
        return ++a, old;                                                                           \
    }                                                                                              \
    EMU_FRIEND T operator--(T &a, int) {                                                           \
        const T old = a;                                                                           \
        return --a, old;                                                                           \
    }

template <int FRACTION_BITS> struct Small : EmuGlobalType {
    enum {
        BIAS = (1 << (14 - FRACTION_BITS)) - 1,
        ONE = 1 << FRACTION_BITS,
        INFINITE = 0x8000 - ONE
    };
    unsigned short bits;

    static unsigned short round(double x, Rounding how = NEAREST) {
        if (x != x) return 0x7FFF;
        const unsigned sign = __builtin_signbit(x) ? 0x8000 : 0;
        if (isinf(x)) return (unsigned short)(sign | INFINITE);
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
        if (emu_this_pass == EMU_INSTRUMENTED_PASS) emu_overflowed(x, FRACTION_BITS == 10);
#endif
        return (unsigned short)(sign | INFINITE);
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
    EMU_METHOD Small(T value) : bits(round(sticky(value))) {}
    template <int OTHER> EMU_METHOD explicit Small(Small<OTHER> other) : Small(other.wide()) {}

    // As templates, these leave the plain copies in place.
    template <class = void> EMU_METHOD void operator=(const Small &other) volatile {
        bits = other.bits;
    }
    template <class = void> EMU_METHOD void operator=(const volatile Small &other) volatile {
        bits = other.bits;
    }
    template <class = void> EMU_METHOD Small(const volatile Small &other) : bits(other.bits) {}

    template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>
    EMU_METHOD explicit operator T() const {
        return saturated<T>(trunc(wide()));
    }
    EMU_METHOD explicit operator bool() const {
        return wide() != 0;
    }
    EMU_METHOD operator float() const volatile {
        return widen(bits);
    }
    EMU_METHOD operator RawBits() const volatile {
        return {bits};
    }
    EMU_METHOD operator float() const {
        return widen(bits);
    }
    EMU_METHOD operator RawBits() const {
        return {bits};
    }
    EMU_METHOD double wide() const {
        return widen(bits);
    }
    EMU_METHOD Small saturate() const {
        return wide() > 0 ? fmin(wide(), 1) : 0;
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
    EMU_FRIEND Small __h##name##_sat(Small a, Small b) {                                           \
        return (a sign b).saturate();                                                              \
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
    EMU_FRIEND bool __h##name##u(Small a, Small b) {                                               \
        return a sign b || __hisnan(a) || __hisnan(b);                                             \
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
    EMU_FRIEND Small htanh_approx(Small a) {
        return htanh(a);
    }
    EMU_SMALL_STEPS(Small, Small(1))
    EMU_FRIEND Small __hfma(Small a, Small b, Small c) {
        return fused(a.wide(), b.wide(), c.wide());
    }
    EMU_FRIEND Small __hfma_sat(Small a, Small b, Small c) {
        return __hfma(a, b, c).saturate();
    }
    EMU_FRIEND Small __hfma_relu(Small a, Small b, Small c) {
        return __hmax_nan(__hfma(a, b, c), Small(0));
    }
    // -0 is below 0, and NaN loses.
    EMU_FRIEND Small __hmin(Small a, Small b) {
        return a < b || __hisnan(b) || (a == b && a.bits > b.bits) ? a : b;
    }
    EMU_FRIEND Small __hmax(Small a, Small b) {
        return a > b || __hisnan(b) || (a == b && a.bits < b.bits) ? a : b;
    }
    EMU_FRIEND Small __hmin_nan(Small a, Small b) {
        return __hisnan(a) || __hisnan(b) ? Small(NAN) : __hmin(a, b);
    }
    EMU_FRIEND Small __hmax_nan(Small a, Small b) {
        return __hisnan(a) || __hisnan(b) ? Small(NAN) : __hmax(a, b);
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
    EMU_METHOD Pair(RawPair raw) : x(RawBits{raw.x}), y(RawBits{raw.y}) {}
    EMU_METHOD operator RawPair() const {
        return {x.bits, y.bits};
    }

#define EMU_DEFINE(name, sign)                                                                     \
    EMU_FRIEND Pair operator sign(Pair a, Pair b) {                                                \
        return {a.x sign b.x, a.y sign b.y};                                                       \
    }                                                                                              \
    EMU_FRIEND Pair &operator sign##=(Pair &a, Pair b) {                                           \
        return a = a sign b;                                                                       \
    }                                                                                              \
    EMU_FRIEND Pair __h##name##2_rn(Pair a, Pair b) {                                              \
        return a sign b;                                                                           \
    }                                                                                              \
    EMU_FRIEND Pair __h##name##2_sat(Pair a, Pair b) {                                             \
        return {(a.x sign b.x).saturate(), (a.y sign b.y).saturate()};                             \
    }                                                                                              \
    EMU_FRIEND Pair __h##name##2(Pair a, Pair b) {                                                 \
        return a sign b;                                                                           \
    }
    EMU_SMALL_OPERATORS(EMU_DEFINE)
#undef EMU_DEFINE
#define EMU_TEST(name)                                                                             \
    EMU_FRIEND Pair __h##name##2(Pair a, Pair b) {                                                 \
        return {__h##name(a.x, b.x), __h##name(a.y, b.y)};                                         \
    }                                                                                              \
    EMU_FRIEND bool __hb##name##2(Pair a, Pair b) {                                                \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                         \
    }                                                                                              \
    EMU_FRIEND unsigned __h##name##2_mask(Pair a, Pair b) {                                        \
        return __h##name(a.x, b.x) * 0xFFFFu + __h##name(a.y, b.y) * 0xFFFF0000u;                  \
    }
#define EMU_DEFINE(name, sign)                                                                     \
    EMU_TEST(name) EMU_TEST(name##u) EMU_FRIEND bool operator sign(Pair a, Pair b) {               \
        return a.x sign b.x && a.y sign b.y;                                                       \
    }
    EMU_SMALL_COMPARISONS(EMU_DEFINE)
#undef EMU_DEFINE
#undef EMU_TEST
#define EMU_PAIRED_1(name, of_one)                                                                 \
    EMU_FRIEND Pair name(Pair a) {                                                                 \
        return {of_one(a.x), of_one(a.y)};                                                         \
    }
#define EMU_PAIRED_2(name, of_one)                                                                 \
    EMU_FRIEND Pair name(Pair a, Pair b) {                                                         \
        return {of_one(a.x, b.x), of_one(a.y, b.y)};                                               \
    }
#define EMU_PAIRED_3(name, of_one)                                                                 \
    EMU_FRIEND Pair name(Pair a, Pair b, Pair c) {                                                 \
        return {of_one(a.x, b.x, c.x), of_one(a.y, b.y, c.y)};                                     \
    }
#define EMU_DEFINE(name) EMU_PAIRED_1(h2##name, h##name)
    EMU_SMALL_UNARY(EMU_DEFINE)
    EMU_DEFINE(rcp)
    EMU_DEFINE(rsqrt)
    EMU_DEFINE(tanh_approx)
    EMU_PAIRED_1(operator-, -)
    EMU_PAIRED_1(__hneg2, -)
    EMU_PAIRED_1(__habs2, __habs)
    EMU_PAIRED_1(__hisnan2, __hisnan)
    EMU_PAIRED_2(__h2div, __hdiv)
    EMU_PAIRED_2(__hmin2, __hmin)
    EMU_PAIRED_2(__hmax2, __hmax)
    EMU_PAIRED_2(__hmin2_nan, __hmin_nan)
    EMU_PAIRED_2(__hmax2_nan, __hmax_nan)
    EMU_PAIRED_3(__hfma2, __hfma)
    EMU_PAIRED_3(__hfma2_sat, __hfma_sat)
    EMU_PAIRED_3(__hfma2_relu, __hfma_relu)
#undef EMU_DEFINE
#undef EMU_PAIRED_1
#undef EMU_PAIRED_2
#undef EMU_PAIRED_3
    EMU_SMALL_STEPS(Pair, Pair(1, 1))

    // a * b + c, as complex numbers.
    EMU_FRIEND Pair __hcmadd(Pair a, Pair b, Pair c) {
        return {__hfma(-a.y, b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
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
#undef EMU_SMALL_STEPS
#undef EMU_SMALL_UNARY

} // namespace emu

// A friend is found only through an argument of its class. These must also take a class that
// converts to one, as PyTorch's Half does.
#define EMU_MAKE_GLOBAL(Result, name, ...)                                                         \
    namespace emu {                                                                                \
    inline Result name(__VA_ARGS__);                                                               \
    }                                                                                              \
    using emu::name;
#define EMU_SMALL_GLOBALS(T)                                                                       \
    EMU_MAKE_GLOBAL(T, __hneg, T)                                                                  \
    EMU_MAKE_GLOBAL(T, __habs, T)                                                                  \
    EMU_MAKE_GLOBAL(T, hexp, T)                                                                    \
    EMU_MAKE_GLOBAL(T, hlog, T)                                                                    \
    EMU_MAKE_GLOBAL(T, hsqrt, T)                                                                   \
    EMU_MAKE_GLOBAL(T, hrsqrt, T)                                                                  \
    EMU_MAKE_GLOBAL(T, hrcp, T)                                                                    \
    EMU_MAKE_GLOBAL(T, __hadd, T, T)                                                               \
    EMU_MAKE_GLOBAL(T, __hsub, T, T)                                                               \
    EMU_MAKE_GLOBAL(T, __hmul, T, T)                                                               \
    EMU_MAKE_GLOBAL(T, __hdiv, T, T)                                                               \
    EMU_MAKE_GLOBAL(T, __hmin, T, T)                                                               \
    EMU_MAKE_GLOBAL(T, __hmax, T, T)                                                               \
    EMU_MAKE_GLOBAL(bool, __heq, T, T)                                                             \
    EMU_MAKE_GLOBAL(bool, __hne, T, T)                                                             \
    EMU_MAKE_GLOBAL(bool, __hlt, T, T)                                                             \
    EMU_MAKE_GLOBAL(bool, __hle, T, T)                                                             \
    EMU_MAKE_GLOBAL(bool, __hgt, T, T)                                                             \
    EMU_MAKE_GLOBAL(bool, __hge, T, T)                                                             \
    EMU_MAKE_GLOBAL(T, __hfma, T, T, T)

#endif
