#include "../../../further/sparse/ladder.cu"

#ifdef WITH_LIBRARY
#include <cusparse.h>

static void handle_cusparse(cusparseStatus_t status) {
    if (status != CUSPARSE_STATUS_SUCCESS)
        demo_refuse("cuSPARSE failed: %s", cusparseGetErrorString(status));
}

// It sets itself up at the first call, which is never a timed one.
static void launch_cusparse(Job *job) {
    static cusparseHandle_t handle;
    static cusparseSpMatDescr_t a;
    static cusparseDnVecDescr_t x, y;
    static void *workspace;
    const float one = 1, zero = 0;
    const auto call = [&](auto function, auto last) {
        handle_cusparse(function(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x, &zero, y,
                                 CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, last));
    };
    if (!handle) {
        const Matrix m = job->a;
        size_t bytes;
        handle_cusparse(cusparseCreate(&handle));
        handle_cusparse(cusparseCreateCsr(
            &a, m.rows, m.width, m.entries, (void *)m.starts, (void *)m.columns, (void *)m.values,
            CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
        handle_cusparse(cusparseCreateDnVec(&x, m.width, (void *)job->x, CUDA_R_32F));
        handle_cusparse(cusparseCreateDnVec(&y, m.rows, job->y, CUDA_R_32F));
        call(cusparseSpMV_bufferSize, &bytes);
        HANDLE_ERROR(cudaMalloc(&workspace, bytes));
    }
    call(cusparseSpMV, workspace);
}
#endif

static const DemoKernel peers[] = {
#ifdef WITH_LIBRARY
    {"cusparse", launch_cusparse, "cusparseSpMV", DEMO_BASELINE},
#endif
    {},
};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
