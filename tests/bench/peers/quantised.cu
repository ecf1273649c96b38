#include "../../../further/quantised/ladder.cu"

#ifdef WITH_LIBRARY
#include "cublas.cuh"

// The same weights as bfloat16s. It takes turns between two copies, so that none is in the L2.
static void launch_cublas(Job *job) {
    static DeviceArrays &device = *new DeviceArrays; // which lasts as long as cuBLAS does
    static size_t launches;
    const Sizes s = job->sizes;
    while (device.all.size() < 2)
        unpack_into(device.room_for<bf16>(s.n * s.padded_k()), job);
    const float one = 1, zero = 0;
    const int pitch = (int)s.padded_k();
    handle_cublas(cublasSetMathMode(cublas(), CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
    handle_cublas(cublasGemmEx(cublas(), CUBLAS_OP_T, CUBLAS_OP_N, s.n, s.m, s.k, &one,
                               device.all[launches++ % 2], CUDA_R_16BF, pitch, job->a, CUDA_R_16BF,
                               pitch, &zero, job->c, CUDA_R_16BF, s.n, CUBLAS_COMPUTE_32F,
                               CUBLAS_GEMM_DEFAULT));
}

static const DemoKernel peers[] = {
    {"cublas", launch_cublas, "cublasGemmEx on bfloat16s", DEMO_BASELINE}, {}};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
#endif
