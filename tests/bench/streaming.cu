// A large program of the simplest kind: 256 MiB, and a kernel that only passes over it.
#include "common/book.h"

__global__ void step(float *values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] += 1;
}

int main() {
    const int count = 1 << 26, launches = 20;
    float *values, last;
    HANDLE_ERROR(cudaMalloc(&values, count * sizeof(float)));
    HANDLE_ERROR(cudaMemset(values, 0, count * sizeof(float)));
    for (int i = 0; i < launches; i++)
        step<<<count / 256, 256>>>(values);
    HANDLE_ERROR(cudaMemcpy(&last, values + count - 1, sizeof last, cudaMemcpyDeviceToHost));
    return last != launches;
}
