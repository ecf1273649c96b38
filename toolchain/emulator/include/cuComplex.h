// Complex numbers as pairs, in C.
#ifndef EMU__CUCOMPLEX_H
#define EMU__CUCOMPLEX_H

#define CU_COMPLEX_H_ // the toolkit's guard

#include <math.h>

#include "vector_types.h"

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define EMU_COMPLEX(Complex, T, f)                                                                 \
    static inline Complex make_##Complex(T real, T imaginary) {                                    \
        return make_##T##2(real, imaginary);                                                       \
    }                                                                                              \
    static inline T cuCreal##f(Complex a) {                                                        \
        return a.x;                                                                                \
    }                                                                                              \
    static inline T cuCimag##f(Complex a) {                                                        \
        return a.y;                                                                                \
    }                                                                                              \
    static inline T cuCabs##f(Complex a) {                                                         \
        return hypot##f(a.x, a.y);                                                                 \
    }                                                                                              \
    static inline Complex cuConj##f(Complex a) {                                                   \
        return make_##Complex(a.x, -a.y);                                                          \
    }                                                                                              \
    static inline Complex cuCadd##f(Complex a, Complex b) {                                        \
        return make_##Complex(a.x + b.x, a.y + b.y);                                               \
    }                                                                                              \
    static inline Complex cuCsub##f(Complex a, Complex b) {                                        \
        return make_##Complex(a.x - b.x, a.y - b.y);                                               \
    }                                                                                              \
    static inline Complex cuCmul##f(Complex a, Complex b) {                                        \
        return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                       \
    }                                                                                              \
    static inline Complex cuCfma##f(Complex a, Complex b, Complex c) {                             \
        return cuCadd##f(cuCmul##f(a, b), c);                                                      \
    }                                                                                              \
    static inline Complex cuCdiv##f(Complex a, Complex b) {                                        \
        const T size = cuCabs##f(b);                                                               \
        const Complex turned = cuCmul##f(a, make_##Complex(b.x / size, -b.y / size));              \
        return make_##Complex(turned.x / size, turned.y / size);                                   \
    }
EMU_COMPLEX(cuFloatComplex, float, f)
EMU_COMPLEX(cuDoubleComplex, double, )
#undef EMU_COMPLEX
#define make_cuComplex make_cuFloatComplex

static inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
    return make_cuDoubleComplex(a.x, a.y);
}
static inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
    return make_cuFloatComplex((float)a.x, (float)a.y);
}

#endif
