// One 16-bit type and its pair, with their arithmetic. cuda_fp16.h and cuda_bf16.h each include
// this, after naming the two types, the bits of the fraction, and what a macro has not taken away.
#ifdef EMU_ONE

#include "small_floats.h"

struct EMU_ONE {
    typedef emu::Format<EMU_FRACTION_BITS> Format;
    typedef void emu_holds_numbers;
    unsigned short __x; // its bits, under the name that libcu++ knows

    EMU_METHOD static EMU_ONE of(double x, bool is_arithmetic = false) {
        return emu::RawBits{Format::round(x, emu::NEAREST, is_arithmetic)};
    }
    EMU_METHOD float wide() const {
        return Format::widen(__x);
    }

    EMU_ONE() = default;
    EMU_METHOD constexpr EMU_ONE(emu::RawBits raw) : __x(raw.x) {}
    template <class Other, class = typename Other::Format>
    EMU_METHOD explicit EMU_ONE(Other other)
        : __x((EMU_PRICED(plain), Format::round(other.wide()))) {}
    EMU_METHOD constexpr operator emu::RawBits() const {
        return {__x};
    }
    EMU_METHOD operator emu::RawBits() const volatile {
        return {__x};
    }

    // As templates, these leave the plain copies in place.
    template <class = void> EMU_METHOD EMU_ONE(const volatile EMU_ONE &other) : __x(other.__x) {}
    template <class = void> EMU_METHOD void operator=(const EMU_ONE &other) volatile {
        __x = other.__x;
    }
    template <class = void> EMU_METHOD void operator=(const volatile EMU_ONE &other) volatile {
        __x = other.__x;
    }

#ifdef EMU_HAS_CASTS
    template <class T, typename std::enable_if<std::is_arithmetic<T>::value, int>::type = 0>
    EMU_METHOD EMU_ONE(T value) : __x((EMU_PRICED(plain), Format::round(emu::sticky(value)))) {}
    template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>
    EMU_METHOD explicit operator T() const {
        return emu::saturated<T>(trunc(wide()));
    }
    EMU_METHOD explicit operator bool() const {
        return wide() != 0;
    }
    EMU_METHOD operator float() const {
        return EMU_PRICED(plain), Format::widen(__x);
    }
    EMU_METHOD operator float() const volatile {
        return EMU_PRICED(plain), Format::widen(__x);
    }
#endif
};

struct alignas(4) EMU_TWO {
    EMU_ONE x, y;

    EMU_METHOD static EMU_TWO of(double both) {
        return {EMU_ONE::of(both), EMU_ONE::of(both)};
    }

    EMU_TWO() = default;
    EMU_METHOD constexpr EMU_TWO(EMU_ONE low, EMU_ONE high) : x(low), y(high) {}
    EMU_METHOD EMU_TWO(emu::RawPair raw) : x(emu::RawBits{raw.x}), y(emu::RawBits{raw.y}) {}
    EMU_METHOD operator emu::RawPair() const {
        return {x.__x, y.__x};
    }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types, signs and lists
// clang-format off
#define EMU_SMALL_OF_1(One, Two, ...)                                                              \
    EMU_FUNCTION EMU_ONE One(EMU_ONE a) { return EMU_PRICE, __VA_ARGS__; }                         \
    EMU_FUNCTION EMU_TWO Two(EMU_TWO a) { EMU_PRICED(pair); return {One(a.x), One(a.y)}; }
#define EMU_SMALL_OF_2(One, Two, ...)                                                              \
    EMU_FUNCTION EMU_ONE One(EMU_ONE a, EMU_ONE b) { return EMU_PRICE, __VA_ARGS__; }              \
    EMU_FUNCTION EMU_TWO Two(EMU_TWO a, EMU_TWO b) {                                               \
        EMU_PRICED(pair);                                                                          \
        return {One(a.x, b.x), One(a.y, b.y)};                                                     \
    }
#define EMU_SMALL_OF_3(One, Two, ...)                                                              \
    EMU_FUNCTION EMU_ONE One(EMU_ONE a, EMU_ONE b, EMU_ONE c) { return EMU_PRICE, __VA_ARGS__; }   \
    EMU_FUNCTION EMU_TWO Two(EMU_TWO a, EMU_TWO b, EMU_TWO c) {                                    \
        EMU_PRICED(pair);                                                                          \
        return {One(a.x, b.x, c.x), One(a.y, b.y, c.y)};                                           \
    }
#define EMU_PRICE EMU_PRICED(plain)
#define EMU_FUNCTION inline EMU_METHOD
#define EMU_SATURATED(exact) EMU_ONE::of(fmin(fmax(exact, 0), 1) + 0)

#define EMU_ARITHMETIC(name, sign)                                                                 \
    EMU_SMALL_OF_2(__h##name, __h##name##2, EMU_ONE::of((double)a.wide() sign b.wide(), true))     \
    EMU_SMALL_OF_2(__h##name##_rn, __h##name##2_rn, EMU_ONE::of((double)a.wide() sign b.wide(), true)) \
    EMU_SMALL_OF_2(__h##name##_sat, __h##name##2_sat, EMU_SATURATED((double)a.wide() sign b.wide()))
EMU_ARITHMETIC(add, +)
EMU_ARITHMETIC(sub, -)
EMU_ARITHMETIC(mul, *)
EMU_ARITHMETIC(div, /)
EMU_FUNCTION EMU_TWO __h2div(EMU_TWO a, EMU_TWO b) { return __hdiv2(a, b); }

EMU_FUNCTION bool __hisnan(EMU_ONE a) { return __builtin_isnan(a.wide()); }
EMU_FUNCTION int __hisinf(EMU_ONE a) { return __builtin_isinf_sign(a.wide()); }
EMU_FUNCTION EMU_TWO __hisnan2(EMU_TWO a) {
    return {EMU_ONE::of(__hisnan(a.x)), EMU_ONE::of(__hisnan(a.y))};
}

#define EMU_TEST(name, ...)                                                                        \
    EMU_FUNCTION bool __h##name(EMU_ONE a, EMU_ONE b) { return __VA_ARGS__; }                      \
    EMU_FUNCTION EMU_TWO __h##name##2(EMU_TWO a, EMU_TWO b) {                                      \
        return {EMU_ONE::of(__h##name(a.x, b.x)), EMU_ONE::of(__h##name(a.y, b.y))};               \
    }                                                                                              \
    EMU_FUNCTION bool __hb##name##2(EMU_TWO a, EMU_TWO b) {                                        \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                         \
    }                                                                                              \
    EMU_FUNCTION unsigned __h##name##2_mask(EMU_TWO a, EMU_TWO b) {                                \
        return __h##name(a.x, b.x) * 0xFFFFu + __h##name(a.y, b.y) * 0xFFFF0000u;                  \
    }
#define EMU_COMPARISON(name, sign)                                                                 \
    EMU_TEST(name, a.wide() sign b.wide() && !__hisnan(a) && !__hisnan(b))                         \
    EMU_TEST(name##u, a.wide() sign b.wide() || __hisnan(a) || __hisnan(b))
EMU_COMPARISON(eq, ==)
EMU_COMPARISON(ne, !=)
EMU_COMPARISON(lt, <)
EMU_COMPARISON(le, <=)
EMU_COMPARISON(gt, >)
EMU_COMPARISON(ge, >=)

#undef EMU_PRICE
#define EMU_PRICE EMU_PRICED(special)
#define EMU_MATHS(name) EMU_SMALL_OF_1(h##name, h2##name, EMU_ONE::of(::name((double)a.wide())))
EMU_MATHS(sqrt) EMU_MATHS(tanh) EMU_MATHS(sin) EMU_MATHS(cos)
EMU_MATHS(exp) EMU_MATHS(exp2) EMU_MATHS(exp10) EMU_MATHS(log) EMU_MATHS(log2) EMU_MATHS(log10)
EMU_MATHS(floor) EMU_MATHS(ceil) EMU_MATHS(trunc) EMU_MATHS(rint)
EMU_SMALL_OF_1(hrcp, h2rcp, EMU_ONE::of(1.0 / a.wide()))
EMU_SMALL_OF_1(hrsqrt, h2rsqrt, EMU_ONE::of(1 / sqrt((double)a.wide())))
EMU_SMALL_OF_1(htanh_approx, h2tanh_approx, EMU_ONE::of(tanh((double)a.wide())))
#undef EMU_PRICE
#define EMU_PRICE EMU_PRICED(plain)
EMU_SMALL_OF_1(__hneg, __hneg2, EMU_ONE::of(-a.wide()))
EMU_SMALL_OF_1(__habs, __habs2, EMU_ONE::of(fabs(a.wide())))

// -0 is below 0, and NaN loses.
EMU_SMALL_OF_2(__hmin, __hmin2, __hlt(a, b) || __hisnan(b) || (__heq(a, b) && a.__x > b.__x) ? a : b)
EMU_SMALL_OF_2(__hmax, __hmax2, __hgt(a, b) || __hisnan(b) || (__heq(a, b) && a.__x < b.__x) ? a : b)
EMU_SMALL_OF_2(__hmin_nan, __hmin2_nan, __hisnan(a) || __hisnan(b) ? EMU_ONE::of(NAN) : __hmin(a, b))
EMU_SMALL_OF_2(__hmax_nan, __hmax2_nan, __hisnan(a) || __hisnan(b) ? EMU_ONE::of(NAN) : __hmax(a, b))
#undef EMU_PRICE
#define EMU_PRICE EMU_PRICED(fused)
EMU_SMALL_OF_3(__hfma, __hfma2, EMU_ONE::of(emu::fused(a.wide(), b.wide(), c.wide()), true))
EMU_SMALL_OF_3(__hfma_sat, __hfma2_sat, EMU_SATURATED(emu::fused(a.wide(), b.wide(), c.wide())))
EMU_SMALL_OF_3(__hfma_relu, __hfma2_relu, __hmax_nan(__hfma(a, b, c), EMU_ONE::of(0)))
#undef EMU_PRICE

// a * b + c, as complex numbers.
EMU_FUNCTION EMU_TWO __hcmadd(EMU_TWO a, EMU_TWO b, EMU_TWO c) {
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
            __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}
EMU_FUNCTION EMU_TWO __lowhigh2highlow(EMU_TWO a) { return {a.y, a.x}; }
EMU_FUNCTION float __low2float(EMU_TWO a) { return EMU_PRICED(plain), a.x.wide(); }
EMU_FUNCTION float __high2float(EMU_TWO a) { return EMU_PRICED(plain), a.y.wide(); }

#ifdef __CUDACC__
EMU_FUNCTION EMU_ONE atomicAdd(EMU_ONE *address, EMU_ONE value) {
    return emu::RawBits{emu::atomic(&address->__x, EMU_UPDATE, [value](unsigned short old) {
        return __hadd(EMU_ONE(emu::RawBits{old}), value).__x;
    })};
}
EMU_FUNCTION EMU_TWO atomicAdd(EMU_TWO *address, EMU_TWO value) {
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};
}
#endif

// `two` is what a pair's functions have at the end of their names, and `all` at the start.
#define EMU_BINARY(T, sign, function)                                                              \
    EMU_FUNCTION T operator sign(T a, T b) { return function(a, b); }                              \
    EMU_FUNCTION T &operator sign##=(T &a, T b) { return a = function(a, b); }
#define EMU_RELATION(T, sign, function)                                                            \
    EMU_FUNCTION bool operator sign(T a, T b) { return function(a, b); }
#define EMU_STEP(T, sign, amount)                                                                  \
    EMU_FUNCTION T &operator sign(T &a) { return a += T::of(amount); }                             \
    EMU_FUNCTION T operator sign(T &a, int) { const T old = a; return sign a, old; }
#define EMU_OPERATORS(T, two, all)                                                                 \
    EMU_BINARY(T, +, __hadd##two) EMU_BINARY(T, -, __hsub##two)                                    \
    EMU_BINARY(T, *, __hmul##two) EMU_BINARY(T, /, __hdiv##two)                                    \
    EMU_RELATION(T, ==, all##eq##two) EMU_RELATION(T, !=, all##neu##two)                           \
    EMU_RELATION(T, <, all##lt##two) EMU_RELATION(T, <=, all##le##two)                             \
    EMU_RELATION(T, >, all##gt##two) EMU_RELATION(T, >=, all##ge##two)                             \
    EMU_STEP(T, ++, 1) EMU_STEP(T, --, -1)                                                         \
    EMU_FUNCTION T operator+(T a) { return a; }                                                    \
    EMU_FUNCTION T operator-(T a) { return __hneg##two(a); }
#ifdef EMU_HAS_OPERATORS
EMU_OPERATORS(EMU_ONE, , __h)
#endif
#ifdef EMU_HAS_PAIR_OPERATORS
EMU_OPERATORS(EMU_TWO, 2, __hb)
#endif
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

#undef EMU_ONE
#undef EMU_TWO
#undef EMU_FRACTION_BITS
#undef EMU_HAS_CASTS
#undef EMU_HAS_OPERATORS
#undef EMU_HAS_PAIR_OPERATORS

#endif
