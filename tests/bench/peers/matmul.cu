#include "../../../further/matmul/ladder.cu"

#ifdef WITH_LIBRARY
#include "cublas.cuh"

// cuBLAS keeps matrices by columns, so it is asked for the transpose: B'A'.
static void launch_cublas(Job *job) {
    const float one = 1, zero = 0;
    const Sizes s = job->sizes;
    handle_cublas(cublasSgemm(cublas(), CUBLAS_OP_N, CUBLAS_OP_N, s.n, s.m, s.k, &one, job->b, s.n,
                              job->a, s.k, &zero, job->c, s.n));
}

static const DemoKernel peers[] = {{"cublas", launch_cublas, "cublasSgemm", DEMO_BASELINE}, {}};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
#endif
