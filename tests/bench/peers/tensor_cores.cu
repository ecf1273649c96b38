#include "../../../further/tensor_cores/ladder.cu"

#ifdef WITH_LIBRARY
#include "cublas.cuh"

// cuBLAS keeps matrices by columns, so it is asked for the transpose: B A'.
static void launch_cublas(Job *job) {
    const float one = 1, zero = 0;
    const Sizes s = job->sizes;
    // Or at some sizes it would add partial sums as bfloat16s, and fail the check.
    handle_cublas(cublasSetMathMode(cublas(), CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
    handle_cublas(cublasGemmEx(cublas(), CUBLAS_OP_T, CUBLAS_OP_N, s.n, s.m, s.k, &one, job->b,
                               CUDA_R_16BF, (int)s.pitch, job->a, CUDA_R_16BF, (int)s.pitch, &zero,
                               job->c, CUDA_R_16BF, s.n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}

static const DemoKernel peers[] = {
    {"cublas", launch_cublas, "cublasGemmEx", DEMO_BASELINE | DEMO_OTHER_CEILING}, {}};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
#endif
