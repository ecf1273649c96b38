#include <cublas_v2.h>
#include <stdio.h>

static void handle_cublas(cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    fprintf(stderr, "cuBLAS failed: %s\n", cublasGetStatusString(status));
    exit(EXIT_FAILURE);
}

// Made at the first call, which is never a timed one. Its default arithmetic is true FP32.
static cublasHandle_t cublas(cublasPointerMode_t scalars = CUBLAS_POINTER_MODE_HOST) {
    static cublasHandle_t handle;
    if (handle) return handle;
    handle_cublas(cublasCreate(&handle));
    handle_cublas(cublasSetPointerMode(handle, scalars));
    return handle;
}
