// Meets the call, the check and the counter that docs/architecture.md shows how to add.
// With no argument, one thread also reads past the end of its array.
#include <stdio.h>

__global__ void count(const char *ones, int *sum, int past) {
    atomicAdd(sum, ones[threadIdx.x + past] | 1);
    __syncthreads();
}

int main(int argc, char **) {
    char *ones;
    int *sum, total = 0;
    unsigned long long id = 0;
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaStreamGetId(stream, &id);
    cudaMalloc(&ones, 48);
    cudaMalloc(&sum, sizeof *sum);
    cudaMemset(ones, 1, 48);
    cudaMemset(sum, 0, sizeof *sum);
    count<<<1, 48>>>(ones, sum, argc == 1);
    cudaMemcpy(&total, sum, sizeof total, cudaMemcpyDeviceToHost);
    printf("stream %llu, sum %d\n", id, total);
}
