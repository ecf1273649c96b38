// Adds two arrays on the GPU, with one thread for each element.
//
//   ladder vector_add/vector_add.cu
#include <stdio.h>

#include "common/book.h"

#define N 1000
#define THREADS 128 // in each block

// __global__ makes this a kernel. Every thread runs it, each with its own i.
__global__ void add(const int *a, const int *b, int *c, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i]; // the last block has threads to spare
}

int main(void) {
    int a[N], b[N], c[N];
    for (int i = 0; i < N; i++) {
        a[i] = -i;
        b[i] = i * i;
    }

    // The GPU has its own memory. Allocate room there, and copy the inputs in.
    const size_t bytes = N * sizeof(int);
    int *device_a, *device_b, *device_c;
    HANDLE_ERROR(cudaMalloc(&device_a, bytes));
    HANDLE_ERROR(cudaMalloc(&device_b, bytes));
    HANDLE_ERROR(cudaMalloc(&device_c, bytes));
    HANDLE_ERROR(cudaMemcpy(device_a, a, bytes, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(device_b, b, bytes, cudaMemcpyHostToDevice));

    // Launch enough blocks to cover N, rounding up.
    const int blocks = (N + THREADS - 1) / THREADS;
    add<<<blocks, THREADS>>>(device_a, device_b, device_c, N);
    HANDLE_ERROR(cudaGetLastError());

    // This waits for the kernel, and then copies the result back.
    HANDLE_ERROR(cudaMemcpy(c, device_c, bytes, cudaMemcpyDeviceToHost));

    int wrong = 0;
    for (int i = 0; i < N; i++)
        if (c[i] != a[i] + b[i]) wrong++;
    for (int i = 0; i < 10; i++)
        printf("%d + %d = %d\n", a[i], b[i], c[i]);
    printf("%d of %d sums differ from the CPU's\n", wrong, N);

    HANDLE_ERROR(cudaFree(device_a));
    HANDLE_ERROR(cudaFree(device_b));
    HANDLE_ERROR(cudaFree(device_c));
    return wrong == 0 ? 0 : 1;
}
