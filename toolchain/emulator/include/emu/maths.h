// The mathematics that CUDA adds to <math.h>. The fast intrinsics are more exact here, but they
// have a GPU's special values.
#ifndef EMU_MATHS_H
#define EMU_MATHS_H

#include <limits.h>
#include <math.h>

#include <type_traits>

// The rewriter gives device code these. A GPU puts -0 below 0, and its NaN has no sign.
constexpr float emu_fminf(float a, float b) {
    return a < b || b != b || (a == b && __builtin_signbit(a)) ? a : b;
}
constexpr float emu_fmaxf(float a, float b) {
    return a > b || b != b || (a == b && __builtin_signbit(b)) ? a : b;
}
inline float emu_sqrtf(float x) {
    return x < 0 ? __builtin_fabsf(__builtin_sqrtf(x)) : __builtin_sqrtf(x);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define EMU_MIN_MAX(Result, A, B)                                                                  \
    inline Result min(A a, B b) {                                                                  \
        return (Result)a < (Result)b ? (Result)a : (Result)b;                                      \
    }                                                                                              \
    inline Result max(A a, B b) {                                                                  \
        return (Result)a > (Result)b ? (Result)a : (Result)b;                                      \
    }
#define EMU_INTEGER_MIN_MAX(T)                                                                     \
    EMU_MIN_MAX(T, T, T)                                                                           \
    EMU_MIN_MAX(unsigned T, unsigned T, unsigned T)                                                \
    EMU_MIN_MAX(unsigned T, T, unsigned T)                                                         \
    EMU_MIN_MAX(unsigned T, unsigned T, T)
#define EMU_REAL_MIN_MAX(Result, A, B)                                                             \
    inline Result min(A a, B b) {                                                                  \
        return fmin((Result)a, (Result)b);                                                         \
    }                                                                                              \
    inline Result max(A a, B b) {                                                                  \
        return fmax((Result)a, (Result)b);                                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)
EMU_INTEGER_MIN_MAX(int)
EMU_INTEGER_MIN_MAX(long)
EMU_INTEGER_MIN_MAX(long long)
EMU_REAL_MIN_MAX(float, float, float)
EMU_REAL_MIN_MAX(double, double, double)
EMU_REAL_MIN_MAX(double, float, double)
EMU_REAL_MIN_MAX(double, double, float)
#undef EMU_REAL_MIN_MAX
#undef EMU_INTEGER_MIN_MAX
#undef EMU_MIN_MAX
inline unsigned umin(unsigned a, unsigned b) {
    return min(a, b);
}
inline unsigned umax(unsigned a, unsigned b) {
    return max(a, b);
}

inline long long llmin(long long a, long long b) {
    return min(a, b);
}
inline long long llmax(long long a, long long b) {
    return max(a, b);
}

inline unsigned long long ullmin(unsigned long long a, unsigned long long b) {
    return min(a, b);
}
inline unsigned long long ullmax(unsigned long long a, unsigned long long b) {
    return max(a, b);
}

// glibc declares some of these names and defines none, so they have to be macros.
#define __sinf emu_fast_sinf
#define __cosf emu_fast_cosf
#define __tanf emu_fast_tanf
#define __tanhf emu_fast_tanhf
#define __sincosf emu_fast_sincosf
#define __expf emu_fast_expf
#define __exp10f emu_fast_exp10f
#define __logf emu_fast_logf
#define __log2f emu_fast_log2f
#define __log10f emu_fast_log10f
#define __powf emu_fast_powf

namespace emu {
// The hardware works in whole turns, as a float. So a large angle loses its fraction.
inline float reduced(float angle) {
    const float turns = angle * (float)(0.5 / M_PI);
    return fabsf(angle) < 1000 ? angle : (float)(2 * M_PI) * (turns - rintf(turns));
}
} // namespace emu

inline float __sinf(float x) {
    return sinf(emu::reduced(x));
}
inline float __cosf(float x) {
    return cosf(emu::reduced(x));
}
inline float __powf(float x, float y) { // exp2(y * log2(x)), which fails where that does
    return x < 0 || (y == 0 && (x == 0 || !isfinite(x))) ? NAN : powf(x, y);
}

// These are exact here. They have names of their own so that the profile can price them.
#define EMU_EXACT_HERE(X) X(tanf) X(tanhf) X(expf) X(exp10f) X(logf) X(log2f) X(log10f)
#define EMU_AS_EXACT(name)                                                                         \
    inline float emu_fast_##name(float x) {                                                        \
        return name(x);                                                                            \
    }
EMU_EXACT_HERE(EMU_AS_EXACT)

inline void __sincosf(float x, float *sine, float *cosine) {
    sincosf(x, sine, cosine);
}

// Newer C libraries have functions of these names too.
#define rsqrt emu_rsqrt
#define rsqrtf emu_rsqrtf
#define sinpi emu_sinpi
#define sinpif emu_sinpif
#define cospi emu_cospi
#define cospif emu_cospif
inline float rsqrtf(float x) {
    return 1.0f / sqrtf(x);
}
inline double rsqrt(double x) {
    return 1.0 / sqrt(x);
}
inline float rsqrt(float x) {
    return rsqrtf(x);
}
inline double sinpi(double x) {
    const double whole = rint(x), sine = sin(M_PI * (x - whole));
    return x == whole && isfinite(x) ? copysign(0.0, x) : fmod(whole, 2) == 0 ? sine : -sine;
}
inline double cospi(double x) {
    return sinpi(0.5 - fabs(remainder(x, 2)));
}
inline float sinpif(float x) {
    return (float)sinpi((double)x);
}
inline float cospif(float x) {
    return (float)cospi((double)x);
}
// Templates, so that an int still goes to the double's form.
template <class T>
using EmuIfFloat = typename std::enable_if<std::is_same<T, float>::value, T>::type;
template <class T> EmuIfFloat<T> sinpi(T x) {
    return sinpif(x);
}
template <class T> EmuIfFloat<T> cospi(T x) {
    return cospif(x);
}
template <class T> EmuIfFloat<T> exp10(T x) {
    return exp10f(x);
}
inline void sincospif(float x, float *sine, float *cosine) {
    *sine = sinpif(x);
    *cosine = cospif(x);
}

inline float __saturatef(float x) {
    return x > 0 ? fminf(x, 1) : 0;
}
inline float fdividef(float a, float b) {
    return a / b;
}
inline float __fdividef(float a, float b) {
    return fabsf(b) > 8.50705917e37f ? a * copysignf(0, b) : a / b; // past 2^126, 1 / b is 0
}

inline double fdivide(double a, double b) {
    return a / b;
}

inline double norm(int count, const double *v) {
    return count > 0 ? hypot(v[0], norm(count - 1, v + 1)) : 0;
}
inline float normf(int count, const float *v) {
    return count > 0 ? hypotf(v[0], normf(count - 1, v + 1)) : 0;
}
inline double rnorm(int count, const double *v) {
    return 1 / norm(count, v);
}
inline float rnormf(int count, const float *v) {
    return 1 / normf(count, v);
}

// A function of doubles, and its float form.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists
#define EMU_REAL(name, parameters, result)                                                         \
    inline double name parameters(double) {                                                        \
        return result;                                                                             \
    }                                                                                              \
    inline float name##f parameters(float) {                                                       \
        return (float)(result);                                                                    \
    }
#define EMU_XY(T) (T x, T y)
#define EMU_XYZ(T) (T x, T y, T z)
#define EMU_XYZW(T) (T x, T y, T z, T w)
#define EMU_UNARY(name)                                                                            \
    inline float name##f(float x) {                                                                \
        return (float)name((double)x);                                                             \
    }                                                                                              \
    template <class T> EmuIfFloat<T> name(T x) {                                                   \
        return name##f(x);                                                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)
EMU_REAL(rhypot, EMU_XY, 1 / hypot(x, y))
EMU_REAL(norm3d, EMU_XYZ, hypot(hypot(x, y), z))
EMU_REAL(rnorm3d, EMU_XYZ, 1 / norm3d(x, y, z))
EMU_REAL(norm4d, EMU_XYZW, hypot(norm3d(x, y, z), w))
EMU_REAL(rnorm4d, EMU_XYZW, 1 / norm4d(x, y, z, w))

inline double rcbrt(double x) {
    return 1 / cbrt(x);
}
inline double normcdf(double x) {
    return 0.5 * erfc(-x * M_SQRT1_2);
}
inline void sincos(float x, float *sine, float *cosine) {
    sincosf(x, sine, cosine);
}
inline void sincospi(float x, float *sine, float *cosine) {
    sincospif(x, sine, cosine);
}
inline void sincospi(double x, double *sine, double *cosine) {
    *sine = sinpi(x);
    *cosine = cospi(x);
}

// By Newton's method on the logarithm, which is concave, from above the root.
inline double erfcinv(double y) {
    if (y > 1) return -erfcinv(2 - y);
    double x = sqrt(-log(y));
    for (int i = 0; i < 8 && isfinite(x); i++)
        x += log(erfc(x) / y) * erfc(x) * exp(x * x) / M_2_SQRTPI;
    return x;
}
inline double erfinv(double y) {
    return fabs(y) < 1e-4 ? y / M_2_SQRTPI * (1 + M_PI / 12 * y * y) : erfcinv(1 - y);
}
inline double normcdfinv(double p) {
    return -M_SQRT2 * erfcinv(2 * p);
}

// For large x, erfc underflows, and its asymptotic series takes over.
inline double erfcx(double x) {
    if (!(x > 100)) return (double)(expl((long double)x * x) * erfcl(x));
    const double t = 0.5 / x / x;
    return M_2_SQRTPI / 2 / x * (1 - t * (1 - 3 * t * (1 - 5 * t * (1 - 7 * t))));
}

namespace emu {
// The power series of the modified Bessel function of order 0 or 1.
inline double bessel(int order, double x) {
    long double term = order ? x / 2 : 1, sum = term;
    for (int k = 1; k < 1000 && fabsl(term) > 1e-20L * fabsl(sum); k++)
        sum += term *= (long double)x * x / (4 * k * (k + order));
    return order || x == x ? (double)sum : x;
}
} // namespace emu
inline double cyl_bessel_i0(double x) {
    return emu::bessel(0, x);
}
inline double cyl_bessel_i1(double x) {
    return emu::bessel(1, x);
}

EMU_UNARY(rcbrt)
EMU_UNARY(normcdf)
EMU_UNARY(normcdfinv)
EMU_UNARY(erfinv)
EMU_UNARY(erfcinv)
EMU_UNARY(erfcx)
EMU_UNARY(cyl_bessel_i0)
EMU_UNARY(cyl_bessel_i1)

#endif
