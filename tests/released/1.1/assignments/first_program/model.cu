// y[i] = a * x[i] + y[i], on the GPU.
#include "common/book.h"

enum { THREADS = 256 };

__global__ void saxpy_kernel(int n, float a, const float *x, float *y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    const size_t bytes = n * sizeof(float);
    float *device_x, *device_y;
    HANDLE_ERROR(cudaMalloc(&device_x, bytes));
    HANDLE_ERROR(cudaMalloc(&device_y, bytes));
    HANDLE_ERROR(cudaMemcpy(device_x, x, bytes, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(device_y, y, bytes, cudaMemcpyHostToDevice));

    saxpy_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(n, a, device_x, device_y);
    HANDLE_ERROR(cudaGetLastError());

    HANDLE_ERROR(cudaMemcpy(y, device_y, bytes, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(device_x));
    HANDLE_ERROR(cudaFree(device_y));
}
