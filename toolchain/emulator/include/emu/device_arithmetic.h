// A GPU's arithmetic, where it differs from the host's. cc/rewriter/expressions.h shows how device
// code comes to use these types. Wherever the operands are no reals, each is the operand's own
// type.
//
// The profile counts this file's instructions as the program's own.
#ifndef EMU_DEVICE_ARITHMETIC_H
#define EMU_DEVICE_ARITHMETIC_H

#include <type_traits>

#include "core.h"
#include "rounding.h"

#define EMU_OPERATOR constexpr inline __attribute__((always_inline))

// A namespace of their own keeps these operators out of the compiler's messages about other types.
namespace emu {
namespace arithmetic {

template <class T>
using Bare = typename std::remove_cv<typename std::remove_reference<T>::type>::type;

// In the order in which C converts them.
enum Rank { NO_NUMBER, WHOLE, SINGLE, DOUBLE };

template <class T> constexpr Rank rank_of() {
    return std::is_same<Bare<T>, double>::value                               ? DOUBLE
           : std::is_same<Bare<T>, float>::value                              ? SINGLE
           : std::is_integral<Bare<T>>::value || std::is_enum<Bare<T>>::value ? WHOLE
                                                                              : NO_NUMBER;
}

constexpr Rank common_rank(Rank a, Rank b) {
    return a == NO_NUMBER || b == NO_NUMBER ? NO_NUMBER : a > b ? a : b;
}

template <class A, class B> struct Common {
    static constexpr Rank rank = common_rank(rank_of<A>(), rank_of<B>());
    typedef typename std::conditional<rank == DOUBLE, double, float>::type Real;
};

template <class A, class B>
using RealOf =
    typename std::enable_if<Common<A, B>::rank >= SINGLE, typename Common<A, B>::Real>::type;

// A number is taken by value, since a reference would need a constant to have an address.
template <class T, class Otherwise = T &&>
using Unchanged =
    typename std::conditional<std::is_scalar<Bare<T>>::value, Bare<T>, Otherwise>::type;

// ---- A product and a sum are rounded once

// -mfma would also change the host's code, and tie all of it to this processor.
#ifdef EMU_HAS_X86_FMA
// checks/float_traps.c can read the operands only from registers. Memory is faster elsewhere.
#define EMU_MULTIPLY_ADD(instruction)                                                              \
    if (emu_this_pass == EMU_INSTRUMENTED_PASS)                                                    \
        __asm__(instruction " %2, %1, %0" : "+x"(c) : "x"(a), "x"(b));                             \
    else                                                                                           \
        __asm__(instruction " %2, %1, %0" : "+x"(c) : "x"(a), "xm"(b))
EMU_INLINE float multiply_add(float a, float b, float c) {
    EMU_MULTIPLY_ADD("vfmadd231ss");
    return c;
}
EMU_INLINE double multiply_add(double a, double b, double c) {
    EMU_MULTIPLY_ADD("vfmadd231sd");
    return c;
}
#else
EMU_INLINE float multiply_add(float a, float b, float c) {
    return __builtin_fmaf(a, b, c);
}
EMU_INLINE double multiply_add(double a, double b, double c) {
    return __builtin_fma(a, b, c);
}
#endif

template <class Real> struct Product { Real a, b; };

// A macro, since the checked pass is not optimised, and pays for each call. A product of floats is
// rounded before it is added to a double.
#define EMU_FUSE(Real, C, a, b, c)                                                                 \
    (__builtin_is_constant_evaluated() || sizeof(RealOf<Real, C>) > sizeof(Real) ? (a) * (b) + (c) \
     : EMU_FLUSHES_SUBNORMALS && sizeof(Real) == sizeof(double)                                    \
         ? (Real)emu_unflushed('f', a, b, c)                                                       \
         : multiply_add(a, b, (Real)(c)))

template <class T> struct FirstFactor { T value; };

// nvcc works out a product of constants first, and so rounds it.
template <class A, class B, class Addend, bool IS_CONSTANT>
using Factor = typename std::conditional<!IS_CONSTANT && Common<A, B>::rank >= SINGLE &&
                                             rank_of<Addend>() != NO_NUMBER,
                                         FirstFactor<Bare<A>>, Unchanged<A>>::type;

template <class A, class B> EMU_OPERATOR Product<RealOf<A, B>> operator*(FirstFactor<A> a, B b) {
    return {(RealOf<A, B>)a.value, (RealOf<A, B>)b};
}
template <class Real> EMU_OPERATOR Product<Real> operator-(Product<Real> product) {
    return {-product.a, product.b};
}

template <class Real, class C> EMU_OPERATOR RealOf<Real, C> operator+(Product<Real> product, C c) {
    return EMU_FUSE(Real, C, product.a, product.b, ((RealOf<Real, C>)c));
}
template <class Real, class C> EMU_OPERATOR RealOf<Real, C> operator+(C c, Product<Real> product) {
    return EMU_FUSE(Real, C, product.a, product.b, ((RealOf<Real, C>)c));
}
template <class Real, class C> EMU_OPERATOR RealOf<Real, C> operator-(Product<Real> product, C c) {
    return EMU_FUSE(Real, C, product.a, product.b, -((RealOf<Real, C>)c));
}
template <class Real, class C> EMU_OPERATOR RealOf<Real, C> operator-(C c, Product<Real> product) {
    return EMU_FUSE(Real, C, -product.a, product.b, ((RealOf<Real, C>)c));
}

// Of two products, the first is fused, unless only the second has the sum's type.
template <class A, class B> EMU_OPERATOR RealOf<A, B> operator+(Product<A> x, Product<B> y) {
    return sizeof(A) >= sizeof(B) ? x + y.a * y.b : y + x.a * x.b;
}
template <class A, class B> EMU_OPERATOR RealOf<A, B> operator-(Product<A> x, Product<B> y) {
    return x + -y;
}

template <class T, class Real> EMU_OPERATOR T &operator+=(T &sum, Product<Real> product) {
    return (void)(sum = (T)(Product<Real>{product.a, product.b} + sum)), sum;
}
template <class T, class Real> EMU_OPERATOR T &operator-=(T &sum, Product<Real> product) {
    return (void)(sum = (T)(sum - Product<Real>{product.a, product.b})), sum;
}

// For `float p = a * b;`, the factors are kept beside p. Any other value is a product with 1.
template <class Real> EMU_OPERATOR Product<Real> as_product(Product<Real> product) {
    return product;
}
template <class Real, class Other,
          class = typename std::enable_if<sizeof(Other) != sizeof(Real)>::type>
EMU_OPERATOR Product<Real> as_product(Product<Other> product) {
    return {(Real)(product.a * product.b), 1};
}
template <class Real> EMU_OPERATOR Product<Real> as_product(Real value) {
    return {value, 1};
}
template <class Real> constexpr Real rounded(Product<Real> product) {
    return product.a * product.b;
}
template <class Addend, class Real>
EMU_OPERATOR typename std::enable_if<rank_of<Addend>() != NO_NUMBER, Product<Real>>::type
named(Product<Real> product, Real) {
    return product;
}
template <class Addend, class Real>
EMU_OPERATOR typename std::enable_if<rank_of<Addend>() == NO_NUMBER, Real>::type
named(Product<Real>, Real value) {
    return value;
}

// ---- A real that does not fit an integer saturates

// A char or a short is cut from 32 bits.
template <class To>
using AtLeastInt = typename std::conditional<
    sizeof(To) >= sizeof(int), To,
    typename std::conditional<std::is_signed<To>::value, int, unsigned>::type>::type;

template <class To, class Real> __attribute__((cold)) EMU_UNCHECKED To out_of_range(Real value) {
    if (emu_this_pass == EMU_INSTRUMENTED_PASS && __builtin_isnan(value)) emu_nan_converted();
    return (To)saturated<AtLeastInt<To>>(value, sizeof value == sizeof(double));
}

template <class To, class Real> EMU_UNCHECKED constexpr To to_whole(Real value) {
    return (std::is_signed<To>::value
                ? __builtin_isless(__builtin_fabs(value), 2147483648.0)
                : __builtin_isgreater(value, (Real)-1) && value < (Real)4294967296.0)
               ? (To)(AtLeastInt<To>)(long long)value
               : out_of_range<To>(value);
}

template <class To, class Real> struct Saturating {
    Real value;
    EMU_OPERATOR explicit Saturating(Real given) : value(given) {}
    EMU_OPERATOR operator To() const {
        return to_whole<To>(value);
    }
};

template <class To, class From>
using Converted =
    typename std::conditional<std::is_integral<Bare<To>>::value &&
                                  !std::is_same<Bare<To>, bool>::value && rank_of<From>() >= SINGLE,
                              Saturating<Bare<To>, Bare<From>>, Unchanged<From, From>>::type;

// ---- -ftz and --use_fast_math

// The processor flushes the subnormal numbers of both types, so doubles go round it.
template <class T> struct FastOperand { T value; };

template <class A, class B, bool DIVIDES_ROUGHLY>
using RightOperand =
    typename std::conditional<Common<A, B>::rank == DOUBLE
                                  ? EMU_FLUSHES_SUBNORMALS != 0
                                  : Common<A, B>::rank == SINGLE && DIVIDES_ROUGHLY,
                              FastOperand<Bare<B>>, Unchanged<B>>::type;

// A rough division multiplies by the reciprocal, which is 0 past 2^126.
constexpr float divide_roughly(float a, float b) {
    return b > 8.50705917e37f || b < -8.50705917e37f ? a * (0 / b) : a / b;
}

#define EMU_FAST(sign, of_floats)                                                                  \
    template <class A, class B> EMU_OPERATOR RealOf<A, B> operator sign(A a, FastOperand<B> b) {   \
        return __builtin_is_constant_evaluated() ? a sign b.value                                  \
               : Common<A, B>::rank == DOUBLE ? (RealOf<A, B>)emu_unflushed(*#sign, a, b.value, 0) \
                                              : (RealOf<A, B>)(of_floats);                         \
    }                                                                                              \
    template <class A, class B> EMU_OPERATOR A &operator sign##=(A &a, FastOperand<B> b) {         \
        return (void)(a = (A)(a sign b)), a;                                                       \
    }
EMU_FAST(+, a + b.value)
EMU_FAST(-, a - b.value)
EMU_FAST(*, a *b.value)
EMU_FAST(/, divide_roughly(a, b.value))
#undef EMU_FAST

} // namespace arithmetic

using namespace arithmetic;

} // namespace emu

#undef EMU_MULTIPLY_ADD
#undef EMU_FUSE
#undef EMU_OPERATOR

#endif
