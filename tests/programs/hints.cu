// Calls that only tune a GPU. nvcc must accept them too.
#include <cuda.h>

#include "common/book.h"

__global__ void count_up(int *values, int n) {
    __builtin_assume(n > 0);
    values[threadIdx.x] = n + (int)threadIdx.x;
}

int main() {
    static_assert(CUDA_VERSION >= 12000, "cuda.h gives a version");
    cudaStream_t stream;
    cudaMemPool_t pool;
    unsigned long long keep = 1 << 20;
    int *values, last;
    HANDLE_ERROR(cudaStreamCreate(&stream));
    HANDLE_ERROR(cudaDeviceGetDefaultMemPool(&pool, 0));
    HANDLE_ERROR(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep));
    HANDLE_ERROR(cudaMallocAsync((void **)&values, 128, stream));

    cudaStreamAttrValue policy;
    policy.accessPolicyWindow = {values, 128, 1, cudaAccessPropertyPersisting,
                                 cudaAccessPropertyStreaming};
    HANDLE_ERROR(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &policy));
    count_up<<<1, 32, 0, stream>>>(values, 5);
    HANDLE_ERROR(cudaMemcpy(&last, values + 31, sizeof last, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaCtxResetPersistingL2Cache());
    HANDLE_ERROR(cudaFreeAsync(values, stream));
    HANDLE_ERROR(cudaMemPoolTrimTo(pool, 0));
    HANDLE_ERROR(cudaStreamDestroy(stream));
    printf("%d %s\n", last, cudaGetErrorName(cudaDeviceGetDefaultMemPool(&pool, 9)));
}
