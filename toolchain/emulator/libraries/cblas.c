#include "cblas.h"

#include <dlfcn.h>

enum { BY_COLUMNS = 102, AS_IT_IS = 111 }; // and transposed is the next

#include "events/listener.h"

static void *library;

bool cblas_load(void) {
    static const char *const names[] = {"libopenblas.so.0", "libcblas.so.3", "libblas.so.3",
                                        "libgslcblas.so.0"};
    for (size_t i = 0; i < COUNT_OF(names) && !library; i++) {
        void *found = dlopen(names[i], RTLD_NOW);
        if (found && dlsym(found, "cblas_sgemm")) library = found;
    }
    return library != NULL;
}

double cblas_scalar(const BlasCall *call, const void *pointer) {
    return call->element_bytes == sizeof(float) ? *(const float *)pointer
                                                : *(const double *)pointer;
}

#define CALL(Result, name, types, ...) ((Result(*) types)dlsym(library, "cblas_" name))(__VA_ARGS__)
#define VECTOR const void *, int
#define OF(operand) call->operand.start, call->operand.stride
#define FORM(operand) (AS_IT_IS + (call->operand.is_transposed != 0))

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DEFINE_FOR(T, s)                                                                           \
    static T element_##T(Strided matrix, size_t row, size_t column) {                              \
        return (                                                                                   \
            (const T *)matrix.start)[matrix.is_transposed ? row * (size_t)matrix.stride + column   \
                                                          : column * (size_t)matrix.stride + row]; \
    }                                                                                              \
    static void compute_##T(const BlasCall *call, T alpha, T beta) {                               \
        const int m = call->m, n = call->n;                                                        \
        T *result = call->result;                                                                  \
        switch (call->routine) {                                                                   \
        case AXPY: CALL(void, s "axpy", (int, T, VECTOR, VECTOR), n, alpha, OF(a), OF(c)); break;  \
        case SCAL: CALL(void, s "scal", (int, T, VECTOR), n, alpha, OF(c)); break;                 \
        case COPY: CALL(void, s "copy", (int, VECTOR, VECTOR), n, OF(a), OF(c)); break;            \
        case DOT: *result = CALL(T, s "dot", (int, VECTOR, VECTOR), n, OF(a), OF(b)); break;       \
        case NRM2: *result = CALL(T, s "nrm2", (int, VECTOR), n, OF(a)); break;                    \
        case ASUM: *result = CALL(T, s "asum", (int, VECTOR), n, OF(a)); break;                    \
        case AMAX:                                                                                 \
            *(int *)result = (n > 0) + CALL(int, "i" s "amax", (int, VECTOR), n, OF(a));           \
            break;                                                                                 \
        case GEMV:                                                                                 \
            CALL(void, s "gemv", (int, int, int, int, T, VECTOR, VECTOR, T, VECTOR), BY_COLUMNS,   \
                 FORM(a), m, n, alpha, OF(a), OF(b), beta, OF(c));                                 \
            break;                                                                                 \
        case GER:                                                                                  \
            CALL(void, s "ger", (int, int, int, T, VECTOR, VECTOR, VECTOR), BY_COLUMNS, m, n,      \
                 alpha, OF(a), OF(b), OF(c));                                                      \
            break;                                                                                 \
        case GEMM:                                                                                 \
            CALL(void, s "gemm", (int, int, int, int, int, int, T, VECTOR, VECTOR, T, VECTOR),     \
                 BY_COLUMNS, FORM(a), FORM(b), m, n, call->k, alpha, OF(a), OF(b), beta, OF(c));   \
            break;                                                                                 \
        case GEAM: /* which is cuBLAS's own */                                                     \
            for (size_t j = 0; j < (size_t)n; j++)                                                 \
                for (size_t i = 0; i < (size_t)m; i++)                                             \
                    ((T *)call->c.start)[j * (size_t)call->c.stride + i] =                         \
                        (alpha == 0 ? 0 : alpha * element_##T(call->a, i, j)) +                    \
                        (beta == 0 ? 0 : beta * element_##T(call->b, i, j));                       \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)
DEFINE_FOR(float, "s")
DEFINE_FOR(double, "d")

void cblas_compute(const void *arguments) {
    const BlasCall *call = arguments;
    const double alpha = call->alpha ? cblas_scalar(call, call->alpha) : call->alpha_value;
    const double beta = call->beta ? cblas_scalar(call, call->beta) : call->beta_value;
    if (call->routine == GEMM)
        ANNOUNCE(library_multiplied, (double)call->m * call->n * call->k, call->element_bytes);
    if (call->element_bytes == sizeof(float))
        compute_float(call, (float)alpha, (float)beta);
    else
        compute_double(call, alpha, beta);
}
