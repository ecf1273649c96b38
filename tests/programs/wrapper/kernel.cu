#include "kernel.h"

__global__ void square(float *values) {
    values[threadIdx.x] *= values[threadIdx.x];
}

void square_all(float *values, int count) {
    float *copy = 0;
    cudaMalloc(&copy, count * sizeof(float));
    cudaMemcpy(copy, values, count * sizeof(float), cudaMemcpyHostToDevice);
    square<<<1, count>>>(copy);
    cudaMemcpy(values, copy, count * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(copy);
}
