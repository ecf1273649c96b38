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

// As in the toolkit, a macro takes each type's operators away, or its casts.
enum : unsigned {
    HAS_HALF = 1 << 10, // by the bits of its fraction
    HAS_BFLOAT = 1 << 7,
    WITH_OPERATORS = 0
#ifndef __CUDA_NO_HALF_OPERATORS__
                     | HAS_HALF
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
                     | HAS_BFLOAT
#endif
    ,
    WITH_PAIR_OPERATORS = 0
#ifndef __CUDA_NO_HALF2_OPERATORS__
                          | HAS_HALF
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
                          | HAS_BFLOAT
#endif
    ,
    WITH_CASTS = 0
#ifndef __CUDA_NO_HALF_CONVERSIONS__
                 | HAS_HALF
#endif
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
                 | HAS_BFLOAT
#endif
};

// A base of one value, or of a pair. Each of those says how to compute.
template <class T, bool IS_WANTED> struct Operators {};
template <class T> struct Operators<T, true> {
#define EMU_DEFINE(name, sign)                                                                     \
    EMU_FRIEND T operator sign(T a, T b) {                                                         \
        return T::name##_of(a, b);                                                                 \
    }                                                                                              \
    EMU_FRIEND T &operator sign##=(T &a, T b) {                                                    \
        return a = T::name##_of(a, b);                                                             \
    }
    EMU_SMALL_OPERATORS(EMU_DEFINE)
#undef EMU_DEFINE
#define EMU_DEFINE(name, sign)                                                                     \
    EMU_FRIEND bool operator sign(T a, T b) {                                                      \
        return T::is_##name(a, b);                                                                 \
    }
    EMU_SMALL_COMPARISONS(EMU_DEFINE)
#undef EMU_DEFINE
    EMU_FRIEND T operator+(T a) {
        return a;
    }
    EMU_FRIEND T operator-(T a) {
        return T::mul_of(a, T::of(-1));
    }
    EMU_FRIEND T &operator++(T &a) {
        return a += T::of(1);
    }
    EMU_FRIEND T &operator--(T &a) {
        return a -= T::of(1);
    }
    EMU_FRIEND T operator++(T &a, int) {
        const T old = a;
        return ++a, old;
    }
    EMU_FRIEND T operator--(T &a, int) {
        const T old = a;
        return --a, old;
    }
};

template <int FRACTION_BITS> 
struct Small : EmuGlobalType, Operators<Small<FRACTION_BITS>, (WITH_OPERATORS >> FRACTION_BITS & 1)> {
    typedef void emu_holds_numbers;
    static constexpr bool HAS_CASTS = WITH_CASTS >> FRACTION_BITS & 1,
                          HAS_PAIR_OPERATORS = WITH_PAIR_OPERATORS >> FRACTION_BITS & 1;
    struct NoCast {};
    typedef typename std::conditional<HAS_CASTS, float, NoCast>::type Float;
    typedef typename std::conditional<HAS_CASTS, bool, NoCast *>::type Bool;
    enum {
        BIAS = (1 << (14 - FRACTION_BITS)) - 1,
        ONE = 1 << FRACTION_BITS,
        INFINITE = 0x8000 - ONE
    };
    unsigned short bits;

    static unsigned short round(double x, Rounding how = NEAREST, bool is_arithmetic = false) {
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
        if (emu_this_pass == EMU_INSTRUMENTED_PASS) emu_overflowed(x, FRACTION_BITS == 10, is_arithmetic);
#else
        (void)is_arithmetic;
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

    EMU_METHOD static Small of(double x, bool is_arithmetic = false) {
        return RawBits{round(x, NEAREST, is_arithmetic)};
    }

    Small() = default;
    EMU_METHOD Small(RawBits raw) : bits(raw.x) {}
    template <class T, class = typename std::enable_if<HAS_CASTS && std::is_arithmetic<T>::value>::type>
    EMU_METHOD Small(T value) : bits(round(sticky(value))) {}
    template <int OTHER> EMU_METHOD explicit Small(Small<OTHER> other) : bits(round(other.wide())) {}

    // As templates, these leave the plain copies in place.
    template <class = void> EMU_METHOD void operator=(const Small &other) volatile {
        bits = other.bits;
    }
    template <class = void> EMU_METHOD void operator=(const volatile Small &other) volatile {
        bits = other.bits;
    }
    template <class = void> EMU_METHOD Small(const volatile Small &other) : bits(other.bits) {}

    template <class T, class = typename std::enable_if<HAS_CASTS && std::is_integral<T>::value>::type>
    EMU_METHOD explicit operator T() const {
        return saturated<T>(trunc(wide()));
    }
    EMU_METHOD explicit operator Bool() const {
        return wide() != 0;
    }
    EMU_METHOD operator Float() const volatile {
        return widen(bits);
    }
    EMU_METHOD operator RawBits() const volatile {
        return {bits};
    }
    EMU_METHOD operator Float() const {
        return widen(bits);
    }
    EMU_METHOD operator RawBits() const {
        return {bits};
    }
    EMU_METHOD float wide() const {
        return widen(bits);
    }
    EMU_METHOD Small saturate() const {
        return of(wide() > 0 ? fmin(wide(), 1) : 0);
    }

#define EMU_DEFINE(name, sign)                                                                     \
    EMU_METHOD static Small name##_of(Small a, Small b) {                                          \
        return of((double)a.wide() sign b.wide(), true);                                           \
    }                                                                                              \
    EMU_FRIEND Small __h##name(Small a, Small b) {                                                 \
        return name##_of(a, b);                                                                    \
    }                                                                                              \
    EMU_FRIEND Small __h##name##_sat(Small a, Small b) {                                           \
        return of((double)a.wide() sign b.wide()).saturate();                                      \
    }                                                                                              \
    EMU_FRIEND Small __h##name##_rn(Small a, Small b) {                                            \
        return name##_of(a, b);                                                                    \
    }
    EMU_SMALL_OPERATORS(EMU_DEFINE)
#undef EMU_DEFINE
#define EMU_DEFINE(name, sign)                                                                     \
    EMU_METHOD static bool is_##name(Small a, Small b) {                                           \
        return a.wide() sign b.wide();                                                             \
    }                                                                                              \
    EMU_FRIEND bool __h##name##u(Small a, Small b) {                                               \
        return is_##name(a, b) || __hisnan(a) || __hisnan(b);                                      \
    }                                                                                              \
    EMU_FRIEND bool __h##name(Small a, Small b) {                                                  \
        return is_##name(a, b) && !isnan(a.wide()) && !isnan(b.wide());                            \
    }
    EMU_SMALL_COMPARISONS(EMU_DEFINE)
#undef EMU_DEFINE
#define EMU_DEFINE(name)                                                                           \
    EMU_FRIEND Small h##name(Small a) {                                                            \
        return of(::name((double)a.wide()));                                                                   \
    }
    EMU_SMALL_UNARY(EMU_DEFINE)
#undef EMU_DEFINE
    EMU_FRIEND Small __hneg(Small a) {
        return of(-a.wide());
    }
    EMU_FRIEND Small __habs(Small a) {
        return of(fabs(a.wide()));
    }
    EMU_FRIEND Small hrcp(Small a) {
        return of(1.0 / a.wide());
    }
    EMU_FRIEND Small hrsqrt(Small a) {
        return of(1 / sqrt((double)a.wide()));
    }
    EMU_FRIEND Small htanh_approx(Small a) {
        return htanh(a);
    }
    EMU_FRIEND Small __hfma(Small a, Small b, Small c) {
        return of(fused(a.wide(), b.wide(), c.wide()), true);
    }
    EMU_FRIEND Small __hfma_sat(Small a, Small b, Small c) {
        return of(fused(a.wide(), b.wide(), c.wide())).saturate();
    }
    EMU_FRIEND Small __hfma_relu(Small a, Small b, Small c) {
        return __hmax_nan(__hfma(a, b, c), of(0));
    }
    // -0 is below 0, and NaN loses.
    EMU_FRIEND Small __hmin(Small a, Small b) {
        return is_lt(a, b) || __hisnan(b) || (is_eq(a, b) && a.bits > b.bits) ? a : b;
    }
    EMU_FRIEND Small __hmax(Small a, Small b) {
        return is_gt(a, b) || __hisnan(b) || (is_eq(a, b) && a.bits < b.bits) ? a : b;
    }
    EMU_FRIEND Small __hmin_nan(Small a, Small b) {
        return __hisnan(a) || __hisnan(b) ? of(NAN) : __hmin(a, b);
    }
    EMU_FRIEND Small __hmax_nan(Small a, Small b) {
        return __hisnan(a) || __hisnan(b) ? of(NAN) : __hmax(a, b);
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
            return add_of(RawBits{old}, value).bits;
        })};
    }
#endif
};

template <class One> struct alignas(4) Pair : Operators<Pair<One>, One::HAS_PAIR_OPERATORS> {
    One x, y;

    EMU_METHOD static Pair of(double both) {
        return {One::of(both), One::of(both)};
    }

    Pair() = default;
    EMU_METHOD Pair(One low, One high) : x(low), y(high) {}
    EMU_METHOD Pair(RawPair raw) : x(RawBits{raw.x}), y(RawBits{raw.y}) {}
    EMU_METHOD operator RawPair() const {
        return {x.bits, y.bits};
    }

#define EMU_DEFINE(name, sign)                                                                     \
    EMU_METHOD static Pair name##_of(Pair a, Pair b) { \
        return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; \
    } \
    EMU_FRIEND Pair __h##name##2_rn(Pair a, Pair b) { \
        return name##_of(a, b); \
    } \
    EMU_FRIEND Pair __h##name##2_sat(Pair a, Pair b) { \
        return {__h##name##_sat(a.x, b.x), __h##name##_sat(a.y, b.y)}; \
    } \
    EMU_FRIEND Pair __h##name##2(Pair a, Pair b) { \
        return name##_of(a, b); \
    }
    EMU_SMALL_OPERATORS(EMU_DEFINE)
#undef EMU_DEFINE
#define EMU_TEST(name)                                                                             \
    EMU_FRIEND Pair __h##name##2(Pair a, Pair b) {                                                 \
        return {One::of(__h##name(a.x, b.x)), One::of(__h##name(a.y, b.y))};                                         \
    }                                                                                              \
    EMU_FRIEND bool __hb##name##2(Pair a, Pair b) {                                                \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                         \
    }                                                                                              \
    EMU_FRIEND unsigned __h##name##2_mask(Pair a, Pair b) {                                        \
        return __h##name(a.x, b.x) * 0xFFFFu + __h##name(a.y, b.y) * 0xFFFF0000u;                  \
    }
#define EMU_DEFINE(name, sign)                                                                     \
    EMU_TEST(name) EMU_TEST(name##u) EMU_METHOD static bool is_##name(Pair a, Pair b) {               \
        return One::is_##name(a.x, b.x) && One::is_##name(a.y, b.y);                                                       \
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
    EMU_PAIRED_1(__hneg2, __hneg)
    EMU_PAIRED_1(__habs2, __habs)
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
    EMU_FRIEND Pair __hisnan2(Pair a) {
        return {One::of(__hisnan(a.x)), One::of(__hisnan(a.y))};
    }

    // a * b + c, as complex numbers.
    EMU_FRIEND Pair __hcmadd(Pair a, Pair b, Pair c) {
        return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
    }
    EMU_FRIEND Pair __lowhigh2highlow(Pair a) {
        return {a.y, a.x};
    }
    EMU_FRIEND float __low2float(Pair a) {
        return a.x.wide();
    }
    EMU_FRIEND float __high2float(Pair a) {
        return a.y.wide();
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

// For our own code, which must work without the casts.
template <class T> EMU_INLINE double widened(T number) {
    return (double)number;
}
template <int BITS> EMU_INLINE double widened(Small<BITS> number) {
    return number.wide();
}
template <class T> EMU_INLINE void narrow(T &number, double value) {
    number = (T)value;
}
template <int BITS> EMU_INLINE void narrow(Small<BITS> &number, double value) {
    number = Small<BITS>::of(value);
}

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
