// Host threads, each with its own stream, over pinned, mapped and portable memory.
#include "common/book.h"

enum { WORKERS = 4, EACH = 256, ROUNDS = 20 };

__global__ void increment(int *values, int by) {
    values[blockIdx.x * blockDim.x + threadIdx.x] += by;
}

static CUT_THREADPROC work(void *data) {
    int *own = (int *)data, *copy, *mapped;
    cudaStream_t stream;
    HANDLE_ERROR(cudaStreamCreate(&stream));
    HANDLE_ERROR(cudaMalloc(&copy, EACH * sizeof(int)));
    HANDLE_ERROR(cudaHostGetDevicePointer(&mapped, own, 0));
    for (int round = 0; round < ROUNDS; round++) {
        HANDLE_ERROR(
            cudaMemcpyAsync(copy, own, EACH * sizeof(int), cudaMemcpyHostToDevice, stream));
        increment<<<4, EACH / 4, 0, stream>>>(copy, 1);
        HANDLE_ERROR(
            cudaMemcpyAsync(own, copy, EACH * sizeof(int), cudaMemcpyDeviceToHost, stream));
        increment<<<2, EACH / 2, 0, stream>>>(mapped, 2);
    }
    HANDLE_ERROR(cudaStreamSynchronize(stream));
    HANDLE_ERROR(cudaStreamDestroy(stream));
    HANDLE_ERROR(cudaFree(copy));
    CUT_THREADEND;
}

int main() {
    int *values, sum = 0;
    HANDLE_ERROR(cudaSetDeviceFlags(cudaDeviceMapHost));
    HANDLE_ERROR(
        cudaHostAlloc((void **)&values, sizeof(int) * WORKERS * EACH,
                      cudaHostAllocWriteCombined | cudaHostAllocPortable | cudaHostAllocMapped));
    memset(values, 0, sizeof(int) * WORKERS * EACH);
    CUTThread threads[WORKERS];
    for (size_t i = 0; i < WORKERS; i++)
        threads[i] = start_thread((CUT_THREADROUTINE)work, values + i * EACH);
    end_thread(threads[0]);
    wait_for_threads(threads + 1, WORKERS - 1);
    for (int i = 0; i < WORKERS * EACH; i++)
        sum += values[i];
    printf("sum %d\n", sum);
    HANDLE_ERROR(cudaFreeHost(values));
}
