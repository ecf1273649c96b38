// cuBLAS's results: X(name, number).
#ifndef EMU_CUBLAS_STATUSES_H
#define EMU_CUBLAS_STATUSES_H

// clang-format off
#define EMU_CUBLAS_STATUSES(X) \
    X(SUCCESS, 0) X(NOT_INITIALIZED, 1) X(ALLOC_FAILED, 3) X(INVALID_VALUE, 7) X(ARCH_MISMATCH, 8) \
    X(MAPPING_ERROR, 11) X(EXECUTION_FAILED, 13) X(INTERNAL_ERROR, 14) X(NOT_SUPPORTED, 15) \
    X(LICENSE_ERROR, 16)
// clang-format on
#define EMU_STATUS_NUMBER(name, number) CUBLAS_STATUS_##name = (number),
typedef enum { EMU_CUBLAS_STATUSES(EMU_STATUS_NUMBER) } cublasStatus_t;
#undef EMU_STATUS_NUMBER

#endif
