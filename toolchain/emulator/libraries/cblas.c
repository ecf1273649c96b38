#include "cblas.h"

#include <dlfcn.h>
#include <math.h>

#include "events/listener.h"
#include "work.h"

enum { BY_COLUMNS = 102, AS_IT_IS = 111 }; // and transposed is the next

static const double WORTH_TIMING = 4e9; // multiply-adds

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

// With a negative increment, a vector runs backwards.
static ptrdiff_t index_in(Strided vector, int i, int n) {
    return (ptrdiff_t)(vector.stride < 0 ? i + 1 - n : i) * vector.stride;
}

// A GPU adds a long sum up as a tree, which loses little. The host's library goes along it in the
// elements' own type, and can be wrong by a hundredth, so such sums are made here.
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DEFINE_FOR(T, s)                                                                           \
    static T element_##T(Strided matrix, size_t row, size_t column) {                              \
        return (                                                                                   \
            (const T *)matrix.start)[matrix.is_transposed ? row * (size_t)matrix.stride + column   \
                                                          : column * (size_t)matrix.stride + row]; \
    }                                                                                              \
    static long double dot_##T(Strided x, Strided y, int n) {                                      \
        long double sum = 0;                                                                       \
        for (int i = 0; i < n; i++)                                                                \
            sum += (long double)((const T *)x.start)[index_in(x, i, n)] *                          \
                   ((const T *)y.start)[index_in(y, i, n)];                                        \
        return sum;                                                                                \
    }                                                                                              \
    static long double magnitude_##T(Strided x, int n) {                                           \
        long double sum = 0;                                                                       \
        for (int i = 0; i < n; i++)                                                                \
            sum += fabsl(((const T *)x.start)[index_in(x, i, n)]);                                 \
        return sum;                                                                                \
    }                                                                                              \
    static void gemv_##T(const BlasCall *call, T alpha, T beta) {                                  \
        const Strided a = call->a;                                                                 \
        const int inputs = a.is_transposed ? call->m : call->n,                                    \
                  outputs = call->m + call->n - inputs;                                            \
        for (int i = 0; inputs > 0 && i < outputs; i++) {                                          \
            const Strided row = {(const T *)a.start +                                              \
                                     (a.is_transposed ? (size_t)i * a.stride : (size_t)i),         \
                                 a.is_transposed ? 1 : a.stride, 0};                               \
            T *y = (T *)call->c.start + index_in(call->c, i, outputs);                             \
            *y = (T)((alpha == 0 ? 0 : alpha * dot_##T(row, call->b, inputs)) +                    \
                     (beta == 0 ? 0 : beta * *y));                                                 \
        }                                                                                          \
    }                                                                                              \
    static void compute_##T(const BlasCall *call, T alpha, T beta) {                               \
        const int m = call->m, n = call->n;                                                        \
        T *result = call->result;                                                                  \
        switch (call->routine) {                                                                   \
        case AXPY: CALL(void, s "axpy", (int, T, VECTOR, VECTOR), n, alpha, OF(a), OF(c)); break;  \
        case SCAL: CALL(void, s "scal", (int, T, VECTOR), n, alpha, OF(c)); break;                 \
        case COPY: CALL(void, s "copy", (int, VECTOR, VECTOR), n, OF(a), OF(c)); break;            \
        case DOT: *result = (T)dot_##T(call->a, call->b, n); break;                                \
        case NRM2: *result = (T)sqrtl(dot_##T(call->a, call->a, n)); break;                        \
        case ASUM: *result = (T)magnitude_##T(call->a, n); break;                                  \
        case AMAX:                                                                                 \
            *(int *)result = (n > 0) + CALL(int, "i" s "amax", (int, VECTOR), n, OF(a));           \
            break;                                                                                 \
        case GEMV: gemv_##T(call, alpha, beta); break;                                             \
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

static void compute(const BlasCall *call) {
    const double alpha = call->alpha ? cblas_scalar(call, call->alpha) : call->alpha_value;
    const double beta = call->beta ? cblas_scalar(call, call->beta) : call->beta_value;
    if (call->element_bytes == sizeof(float))
        compute_float(call, (float)alpha, (float)beta);
    else
        compute_double(call, alpha, beta);
}

static void compute_columns(BlasCall call, int first, int count) {
    const size_t bytes = (size_t)first * call.element_bytes;
    call.n = count;
    call.b.start =
        (const char *)call.b.start + bytes * (size_t)(call.b.is_transposed ? 1 : call.b.stride);
    call.c.start = (const char *)call.c.start + bytes * (size_t)call.c.stride;
    compute(&call);
}

// A large one starts with a few columns, whose time tells that of the rest.
void cblas_multiply(const BlasCall *call) {
    enum { PARTS = 16 };
    const int first_part = (double)call->m * call->n * call->k > WORTH_TIMING ? call->n / PARTS : 0;
    if (first_part) {
        const double started = seconds_now();
        compute_columns(*call, 0, first_part);
        library_forecast(started, 1.0 / PARTS);
    }
    compute_columns(*call, first_part, call->n - first_part);
}

void cblas_compute(const void *arguments) {
    const BlasCall *call = arguments;
    if (call->routine == GEMM) {
        ANNOUNCE(library_multiplied, (double)call->m * call->n * call->k, call->element_bytes);
        cblas_multiply(call);
    } else {
        compute(call);
    }
}
