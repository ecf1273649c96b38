// One BLAS routine on the host, by the CBLAS library that this machine has.
#ifndef EMU__CBLAS_H
#define EMU__CBLAS_H

#include "support/base.h"

typedef enum Routine { AXPY, SCAL, COPY, DOT, NRM2, ASUM, AMAX, GEMV, GER, GEAM, GEMM } Routine;

// A matrix by columns, or a vector.
typedef struct Strided {
    const void *start;
    int stride;
    unsigned is_transposed; // as it is given, a cublasOperation_t
} Strided;

// `a` and `b` are read, and `c` is written.
typedef struct BlasCall {
    Routine routine;
    unsigned element_bytes;
    int m, n, k;
    Strided a, b, c;
    const void *alpha, *beta; // null once they are read into the two below
    double alpha_value, beta_value;
    void *result;
} BlasCall;

bool cblas_load(void);
void cblas_compute(const void *call);
double cblas_scalar(const BlasCall *call, const void *pointer);

// A GEMM that is only a part of some call's work, and so is not announced.
void cblas_multiply(const BlasCall *call);

#endif
