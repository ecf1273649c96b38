// Counts how often each byte occurs. Each block counts in shared memory, and then adds its counts
// up.
//
//   ladder further/histogram/histogram.cu --profile
#include <stdio.h>

#include "common/book.h"

#define N 100000
#define BINS 256

// Launch it with BINS threads in a block: each looks after one bin.
__global__ void histogram(const unsigned char *data, int n, unsigned *bins) {
    __shared__ unsigned own[BINS];
    own[threadIdx.x] = 0;
    __syncthreads();

    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&own[data[i]], 1);
    __syncthreads();

    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

int main(void) {
    unsigned char *data = (unsigned char *)big_random_block(N), *device_data;
    unsigned bins[BINS], expected[BINS] = {0}, *device_bins;
    HANDLE_ERROR(cudaMalloc(&device_data, N));
    HANDLE_ERROR(cudaMalloc(&device_bins, sizeof bins));
    HANDLE_ERROR(cudaMemcpy(device_data, data, N, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemset(device_bins, 0, sizeof bins)); // cudaMalloc does not clear memory

    histogram<<<32, BINS>>>(device_data, N, device_bins);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(bins, device_bins, sizeof bins, cudaMemcpyDeviceToHost));

    int wrong = 0;
    for (int i = 0; i < N; i++)
        expected[data[i]]++;
    for (int bin = 0; bin < BINS; bin++)
        if (bins[bin] != expected[bin]) wrong++;
    printf("%d of %d bins differ from the CPU's\n", wrong, BINS);

    HANDLE_ERROR(cudaFree(device_data));
    HANDLE_ERROR(cudaFree(device_bins));
    free(data);
    return wrong == 0 ? 0 : 1;
}
