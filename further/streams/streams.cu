// Adds two arrays in pieces, on two streams, so that one piece is copied while another is added.
//
//   ladder further/streams/streams.cu
#include <stdio.h>

#include "common/book.h"

#define N (1 << 20)
#define PIECE (N / 8)
#define THREADS 256

__global__ void add(const int *a, const int *b, int *c, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

int main(void) {
    // Only a copy from pinned memory can go on while the host does something else.
    int *a, *b, *c;
    HANDLE_ERROR(cudaMallocHost(&a, N * sizeof(int)));
    HANDLE_ERROR(cudaMallocHost(&b, N * sizeof(int)));
    HANDLE_ERROR(cudaMallocHost(&c, N * sizeof(int)));
    for (int i = 0; i < N; i++) {
        a[i] = i;
        b[i] = 3 * i + 1;
    }

    // Each stream has its own room on the device, for one piece.
    const size_t bytes = PIECE * sizeof(int);
    cudaStream_t streams[2];
    int *device_a[2], *device_b[2], *device_c[2];
    for (int s = 0; s < 2; s++) {
        HANDLE_ERROR(cudaStreamCreate(&streams[s]));
        HANDLE_ERROR(cudaMalloc(&device_a[s], bytes));
        HANDLE_ERROR(cudaMalloc(&device_b[s], bytes));
        HANDLE_ERROR(cudaMalloc(&device_c[s], bytes));
    }

    // None of these calls waits. Each only puts work in its stream's queue.
    for (int first = 0; first < N; first += PIECE) {
        const int s = first / PIECE % 2;
        HANDLE_ERROR(
            cudaMemcpyAsync(device_a[s], a + first, bytes, cudaMemcpyHostToDevice, streams[s]));
        HANDLE_ERROR(
            cudaMemcpyAsync(device_b[s], b + first, bytes, cudaMemcpyHostToDevice, streams[s]));
        add<<<PIECE / THREADS, THREADS, 0, streams[s]>>>(device_a[s], device_b[s], device_c[s],
                                                         PIECE);
        HANDLE_ERROR(cudaGetLastError());
        HANDLE_ERROR(
            cudaMemcpyAsync(c + first, device_c[s], bytes, cudaMemcpyDeviceToHost, streams[s]));
    }
    HANDLE_ERROR(cudaDeviceSynchronize()); // only now may the host read c

    int wrong = 0;
    for (int i = 0; i < N; i++)
        if (c[i] != a[i] + b[i]) wrong++;
    printf("%d of %d sums differ from the CPU's\n", wrong, N);

    for (int s = 0; s < 2; s++) {
        HANDLE_ERROR(cudaStreamDestroy(streams[s]));
        HANDLE_ERROR(cudaFree(device_a[s]));
        HANDLE_ERROR(cudaFree(device_b[s]));
        HANDLE_ERROR(cudaFree(device_c[s]));
    }
    HANDLE_ERROR(cudaFreeHost(a));
    HANDLE_ERROR(cudaFreeHost(b));
    HANDLE_ERROR(cudaFreeHost(c));
    return wrong == 0 ? 0 : 1;
}
