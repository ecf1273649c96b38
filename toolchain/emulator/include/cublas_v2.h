// cuBLAS's everyday calls, for floats and doubles, and its products of narrower types.
// A CBLAS library does the arithmetic.
#ifndef EMU__CUBLAS_V2_H
#define EMU__CUBLAS_V2_H

#include "cuComplex.h"
#include "cuda_runtime.h"
#include "emu/cublas_names.h"

// The toolkit's guards, which NVIDIA's helper headers look for.
#define CUBLAS_API_H_
#define CUBLAS_V2_H_

#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VER_BUILD 0
#define CUBLAS_VERSION 120000

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
const char *cublasGetStatusName(cublasStatus_t status);
#define cublasGetStatusString cublasGetStatusName

cublasStatus_t cublasSetVector(int n, int element_bytes, const void *from, int from_step, void *to,
                               int to_step);
cublasStatus_t cublasGetVector(int n, int element_bytes, const void *from, int from_step, void *to,
                               int to_step);
cublasStatus_t cublasSetMatrix(int rows, int columns, int element_bytes, const void *from,
                               int from_stride, void *to, int to_stride);
cublasStatus_t cublasGetMatrix(int rows, int columns, int element_bytes, const void *from,
                               int from_stride, void *to, int to_stride);
cublasStatus_t cublasSetVectorAsync(int n, int element_bytes, const void *from, int from_step,
                                    void *to, int to_step, cudaStream_t stream);
cublasStatus_t cublasGetVectorAsync(int n, int element_bytes, const void *from, int from_step,
                                    void *to, int to_step, cudaStream_t stream);
cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int element_bytes, const void *from,
                                    int from_stride, void *to, int to_stride, cudaStream_t stream);
cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int element_bytes, const void *from,
                                    int from_stride, void *to, int to_stride, cudaStream_t stream);

// X(name, parameters, the same as members of a call: see libraries/cublas.c)
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define EMU_CUBLAS_CALLS(X, S, s, T)                                                               \
    X(T, cublas##S##axpy, (int n, const T *alpha, const T *x, int incx, T *y, int incy), AXPY,     \
      .n = n, .alpha = alpha, .a = {x, incx}, .c = {y, incy})                                      \
    X(T, cublas##S##scal, (int n, const T *alpha, T *x, int incx), SCAL, .n = n, .alpha = alpha,   \
      .c = {x, incx})                                                                              \
    X(T, cublas##S##copy, (int n, const T *x, int incx, T *y, int incy), COPY, .n = n,             \
      .a = {x, incx}, .c = {y, incy})                                                              \
    X(T, cublas##S##dot, (int n, const T *x, int incx, const T *y, int incy, T *result), DOT,      \
      .n = n, .a = {x, incx}, .b = {y, incy}, .result = result)                                    \
    X(T, cublas##S##nrm2, (int n, const T *x, int incx, T *result), NRM2, .n = n, .a = {x, incx},  \
      .result = result)                                                                            \
    X(T, cublas##S##asum, (int n, const T *x, int incx, T *result), ASUM, .n = n, .a = {x, incx},  \
      .result = result)                                                                            \
    X(T, cublasI##s##amax, (int n, const T *x, int incx, int *result), AMAX, .n = n,               \
      .a = {x, incx}, .result = result)                                                            \
    X(T, cublas##S##gemv,                                                                          \
      (cublasOperation_t op, int m, int n, const T *alpha, const T *a, int lda, const T *x,        \
       int incx, const T *beta, T *y, int incy),                                                   \
      GEMV, .m = m, .n = n, .alpha = alpha, .beta = beta, .a = {a, lda, op}, .b = {x, incx},       \
      .c = {y, incy})                                                                              \
    X(T, cublas##S##ger,                                                                           \
      (int m, int n, const T *alpha, const T *x, int incx, const T *y, int incy, T *a, int lda),   \
      GER, .m = m, .n = n, .alpha = alpha, .a = {x, incx}, .b = {y, incy}, .c = {a, lda})          \
    X(T, cublas##S##geam,                                                                          \
      (cublasOperation_t opa, cublasOperation_t opb, int m, int n, const T *alpha, const T *a,     \
       int lda, const T *beta, const T *b, int ldb, T *c, int ldc),                                \
      GEAM, .m = m, .n = n, .alpha = alpha, .beta = beta, .a = {a, lda, opa}, .b = {b, ldb, opb},  \
      .c = {c, ldc})                                                                               \
    X(T, cublas##S##gemm,                                                                          \
      (cublasOperation_t opa, cublasOperation_t opb, int m, int n, int k, const T *alpha,          \
       const T *a, int lda, const T *b, int ldb, const T *beta, T *c, int ldc),                    \
      GEMM, .m = m, .n = n, .k = k, .alpha = alpha, .beta = beta, .a = {a, lda, opa},              \
      .b = {b, ldb, opb}, .c = {c, ldc})

#define EMU_UNWRAP(...) __VA_ARGS__
#define EMU_DECLARE(T, name, parameters, ...)                                                      \
    cublasStatus_t name(cublasHandle_t handle, EMU_UNWRAP parameters);
EMU_CUBLAS_CALLS(EMU_DECLARE, S, s, float)
EMU_CUBLAS_CALLS(EMU_DECLARE, D, d, double)
#undef EMU_DECLARE

// The toolkit's library has these under a second name too, and again for sizes of 64 bits.
#define EMU_LACKS_WIDE(name)                                                                       \
    EMU_LACKS(cublasStatus_t, name##_64) EMU_LACKS(cublasStatus_t, name##_v2_64)
#define EMU_OTHER_NAMES(T, name, ...)                                                              \
    extern __typeof__(name) name##_v2 __asm__(#name);                                              \
    EMU_LACKS_WIDE(name)
EMU_CUBLAS_CALLS(EMU_OTHER_NAMES, S, s, float)
EMU_CUBLAS_CALLS(EMU_OTHER_NAMES, D, d, double)
EMU_OTHER_NAMES(, cublasCreate, )
EMU_OTHER_NAMES(, cublasDestroy, )
EMU_OTHER_NAMES(, cublasSetStream, )
EMU_OTHER_NAMES(, cublasGetStream, )
EMU_OTHER_NAMES(, cublasSetPointerMode, )
EMU_LACKS_WIDE(cublasSgemmStridedBatched)
EMU_LACKS_WIDE(cublasDgemmStridedBatched)
EMU_LACKS_WIDE(cublasGemmStridedBatchedEx)
EMU_LACKS_WIDE(cublasGemmEx)
EMU_LACKS_WIDE(cublasHgemm)
EMU_LACKS_WIDE(cublasSetVector)
EMU_LACKS_WIDE(cublasGetVector)
EMU_LACKS_WIDE(cublasSetMatrix)
EMU_LACKS_WIDE(cublasGetMatrix)
EMU_LACKS_WIDE(cublasSetVectorAsync)
EMU_LACKS_WIDE(cublasGetVectorAsync)
EMU_LACKS_WIDE(cublasSetMatrixAsync)
EMU_LACKS_WIDE(cublasGetMatrixAsync)
#undef EMU_OTHER_NAMES
#undef EMU_LACKS_WIDE

#define EMU_BATCHED(S, T)                                                                          \
    static inline cublasStatus_t cublas##S##gemmStridedBatched(                                    \
        cublasHandle_t handle, cublasOperation_t opa, cublasOperation_t opb, int m, int n, int k,  \
        const T *alpha, const T *a, int lda, long long a_step, const T *b, int ldb,                \
        long long b_step, const T *beta, T *c, int ldc, long long c_step, int count) {             \
        cublasStatus_t status = count < 0 ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_SUCCESS;   \
        for (int i = 0; i < count && !status; i++)                                                 \
            status = cublas##S##gemm(handle, opa, opb, m, n, k, alpha, a + i * a_step, lda,        \
                                     b + i * b_step, ldb, beta, c + i * c_step, ldc);              \
        return status;                                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)
EMU_BATCHED(S, float)
EMU_BATCHED(D, double)
#undef EMU_BATCHED

// `computed_in` is a cublasComputeType_t, or in older programs a cudaDataType.
cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t opa, cublasOperation_t opb, int m, int n, int k,
    const void *alpha, const void *a, cudaDataType a_type, int lda, long long a_step, const void *b,
    cudaDataType b_type, int ldb, long long b_step, const void *beta, void *c, cudaDataType c_type,
    int ldc, long long c_step, int count, int computed_in, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t opa, cublasOperation_t opb,
                            int m, int n, int k, const void *alpha, const void *a,
                            cudaDataType a_type, int lda, const void *b, cudaDataType b_type,
                            int ldb, const void *beta, void *c, cudaDataType c_type, int ldc,
                            int computed_in, cublasGemmAlgo_t algorithm);

// These point at halves.
cublasStatus_t cublasHgemm(cublasHandle_t handle, cublasOperation_t opa, cublasOperation_t opb,
                           int m, int n, int k, const void *alpha, const void *a, int lda,
                           const void *b, int ldb, const void *beta, void *c, int ldc);

#ifdef __cplusplus
}

extern "C++" {
#include "cuda_bf16.h"
#include "cuda_fp16.h"
}
#endif

#endif
