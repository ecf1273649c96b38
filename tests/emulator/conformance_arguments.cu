// The arguments that cuBLAS and textures refuse, and the sizes of wmma's fragments.
#include <cublas_v2.h>
#include <mma.h>
#include <stdio.h>

#define SHOW(...) (printf("%s: %d\n", #__VA_ARGS__, (int)(__VA_ARGS__)), cudaGetLastError())

static void blas(float *a, float *b, float *c) {
    const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
    const float one = 1, zero = 0;
    float result = -1;
    int index = -1;
    cublasHandle_t h;
    cublasCreate(&h);
    SHOW(cublasSgeam(h, N, N, 4, 4, &one, a, 4, &one, b, 4, a, 4));
    SHOW(cublasSgeam(h, T, N, 4, 4, &one, a, 4, &zero, b, 4, a, 4));
    SHOW(cublasSgeam(h, N, N, 4, 4, &one, a, 5, &one, b, 4, a, 4));
    SHOW(cublasSgeam(h, N, T, 4, 4, &one, a, 4, &one, b, 4, b, 4));
    SHOW(cublasSgeam(h, N, T, 4, 4, &one, a, 4, &zero, b, 4, b, 4));
    SHOW(cublasSgeam(h, T, N, 4, 4, &one, a, 4, &zero, b, 1, c, 4));
    SHOW(cublasSgemv(h, N, 4, 4, &one, a, 4, b, 0, &one, c, 1));
    SHOW(cublasSgemv(h, N, 4, 4, &one, a, 4, b, 1, &one, c, 0));
    SHOW(cublasSgemv(h, N, -1, 4, &one, a, 4, b, 1, &one, c, 1));
    SHOW(cublasSger(h, 4, 4, &one, a, 0, b, 1, c, 4));
    SHOW(cublasSger(h, 4, 4, &one, a, 1, b, 0, c, 4));
    SHOW(cublasSgemm(h, (cublasOperation_t)7, N, 4, 4, 4, &one, a, 4, b, 4, &one, c, 4));
    SHOW(cublasSgemm(h, N, N, 4, 4, 4, nullptr, a, 4, b, 4, &one, c, 4));
    SHOW(cublasSgemm(h, N, N, 0, 4, 4, &one, a, 0, b, 4, &one, c, 0));
    SHOW(cublasSgemmStridedBatched(h, N, N, 4, 4, 4, &one, a, 4, 0, b, 4, 0, &one, c, 4, 0, -1));
    SHOW(cublasSaxpy(h, 4, &one, a, 0, c, 1));
    SHOW(cublasSaxpy(h, -4, &one, a, 1, c, 1));
    SHOW(cublasSscal(h, 4, &one, c, 0));
    SHOW(cublasScopy(h, 4, a, 0, c, 1));
    SHOW(cublasSetVector(4, sizeof(float), &one, 0, c, 1));
    SHOW(cublasSetMatrix(4, 1, sizeof(float), &one, 2, c, 4));
    const float three[] = {3, 4, 12};
    cublasSetVector(3, sizeof(float), three, 1, a, 1);
    for (int step : {0, -1}) {
        SHOW(100 * cublasSdot(h, 3, a, step, a, 1, &result)), SHOW(result);
        SHOW(100 * cublasSnrm2(h, 3, a, step, &result)), SHOW(result);
        SHOW(100 * cublasSasum(h, 3, a, step, &result)), SHOW(result);
        SHOW(100 * cublasIsamax(h, 3, a, step, &index)), SHOW(index);
    }
    cublasDestroy(h);
}

static cudaError_t create(cudaResourceDesc resource, cudaTextureDesc how = {}) {
    cudaTextureObject_t texture;
    return cudaCreateTextureObject(&texture, &resource, &how, nullptr);
}

static cudaResourceDesc linear(float *memory, size_t bytes) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {memory, cudaCreateChannelDesc<float>(), bytes};
    return resource;
}

static cudaResourceDesc pitched(float *memory, size_t width, size_t height, size_t pitch) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {memory, cudaCreateChannelDesc<float>(), width, height, pitch};
    return resource;
}

static void textures(float *a) {
    cudaTextureDesc normalized = {}, filtered = {};
    normalized.normalizedCoords = 1;
    filtered.filterMode = cudaFilterModeLinear;
    SHOW(create(linear(a, 64)));
    SHOW(create(linear(a, 0)));
    SHOW(create(linear(a, 1 << 20)));
    SHOW(create(linear(a, 64), normalized));
    SHOW(create(linear(a, 64), filtered));
    SHOW(create(pitched(a, 8, 2, 32)));
    SHOW(create(pitched(a, 16, 2, 32)));
    SHOW(create(pitched(a, 0, 2, 32)));
    SHOW(create(pitched(a, 8, 0, 32)));
    SHOW(create(pitched(a, 8, 4096, 32)));
}

using namespace nvcuda::wmma;
template <int M, int N, int K, class T> __device__ void show_sizes() {
    printf("%d %d, ", fragment<matrix_a, M, N, K, T, row_major>::num_elements + 0,
           fragment<matrix_b, M, N, K, T, col_major>::num_elements + 0);
}

__global__ void fragments() {
    show_sizes<16, 16, 16, half>(), show_sizes<32, 8, 16, half>(), show_sizes<8, 32, 16, half>();
    show_sizes<32, 8, 16, nv_bfloat16>(), show_sizes<8, 32, 16, signed char>();
    show_sizes<16, 16, 8, precision::tf32>(), show_sizes<8, 8, 4, double>();
    printf("%d\n", fragment<accumulator, 16, 16, 16, half>::num_elements + 0);
}

int main() {
    float *arrays[3];
    setvbuf(stdout, nullptr, _IONBF, 0);
    for (float *&array : arrays) {
        cudaMalloc(&array, 256);
        cudaMemset(array, 0, 256);
    }
    textures(arrays[0]);
    fragments<<<1, 1>>>();
    cudaDeviceSynchronize();
    blas(arrays[0], arrays[1], arrays[2]);
}
