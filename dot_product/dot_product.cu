// Sums a[i] * b[i]. This is a reduction: many threads have to arrive at one number.
//
//   ladder dot_product/dot_product.cu
#include <math.h>
#include <stdio.h>

#include "common/book.h"

#define N (33 * 1024)
#define BLOCKS 32
#define THREADS 256 // a power of two, so that it halves all the way down to 1

__global__ void dot(const float *a, const float *b, int n, float *block_sums) {
    __shared__ float partial[THREADS];

    // There are fewer threads than elements, so each takes several, a whole grid apart.
    float sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += a[i] * b[i];
    partial[threadIdx.x] = sum;
    __syncthreads();

    // Fold the block's sums in half, again and again. Each round reads what the last one wrote.
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
        __syncthreads();
    }
    if (threadIdx.x == 0) block_sums[blockIdx.x] = partial[0];
}

int main(void) {
    static float a[N], b[N];
    for (int i = 0; i < N; i++)
        a[i] = b[i] = i;

    float block_sums[BLOCKS], *device_a, *device_b, *device_sums;
    HANDLE_ERROR(cudaMalloc(&device_a, sizeof a));
    HANDLE_ERROR(cudaMalloc(&device_b, sizeof b));
    HANDLE_ERROR(cudaMalloc(&device_sums, sizeof block_sums));
    HANDLE_ERROR(cudaMemcpy(device_a, a, sizeof a, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(device_b, b, sizeof b, cudaMemcpyHostToDevice));

    dot<<<BLOCKS, THREADS>>>(device_a, device_b, N, device_sums);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(block_sums, device_sums, sizeof block_sums, cudaMemcpyDeviceToHost));

    // Blocks cannot wait for each other, so the CPU adds up their sums.
    double total = 0;
    for (int block = 0; block < BLOCKS; block++)
        total += block_sums[block];

    // A float keeps about 7 digits, and each addition rounds. So compare with a tolerance.
    double expected = 0;
    for (int i = 0; i < N; i++)
        expected += (double)a[i] * b[i];
    const double error = fabs(total - expected) / expected;
    printf("GPU: %.0f\nCPU: %.0f\nrelative error: %.1e\n", total, expected, error);

    HANDLE_ERROR(cudaFree(device_a));
    HANDLE_ERROR(cudaFree(device_b));
    HANDLE_ERROR(cudaFree(device_sums));
    return error < 1e-6 ? 0 : 1;
}
