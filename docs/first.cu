#include "common/book.h"

__global__ void square(float *values, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] *= values[i];
}

int main(void) {
    float host[5] = {1, 2, 3, 4, 5}, *device;
    HANDLE_ERROR(cudaMalloc(&device, sizeof host));
    HANDLE_ERROR(cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice));
    square<<<2, 4>>>(device, 5);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(device));
    printf("%g %g %g %g %g\n", host[0], host[1], host[2], host[3], host[4]);
}
