// Sorts 1,024 keys within one block, by a fixed network of comparisons: a bitonic sort.
//
//   ladder further/sort/sort.cu
#include <stdio.h>
#include <stdlib.h>

#include "common/book.h"

#define N 1024 // a power of two, and a thread for each

// One layer of the network: key i meets key i ^ mask, and the smaller goes first.
__device__ void compare(unsigned *keys, unsigned mask) {
    const unsigned i = threadIdx.x, partner = i ^ mask;
    if (i < partner && keys[i] > keys[partner]) {
        const unsigned larger = keys[i];
        keys[i] = keys[partner];
        keys[partner] = larger;
    }
    __syncthreads();
}

__global__ void sort(unsigned *all) {
    __shared__ unsigned keys[N];
    keys[threadIdx.x] = all[threadIdx.x];
    __syncthreads();

    for (unsigned run = 1; run < N; run *= 2) { // merges sorted runs in pairs
        compare(keys, 2 * run - 1);
        for (unsigned gap = run / 2; gap > 0; gap /= 2)
            compare(keys, gap);
    }
    all[threadIdx.x] = keys[threadIdx.x];
}

static int ascending(const void *left, const void *right) {
    const unsigned a = *(const unsigned *)left, b = *(const unsigned *)right;
    return (a > b) - (a < b);
}

int main(void) {
    unsigned *expected = (unsigned *)big_random_block(N * sizeof(unsigned)), keys[N], *device_keys;
    HANDLE_ERROR(cudaMalloc(&device_keys, sizeof keys));
    HANDLE_ERROR(cudaMemcpy(device_keys, expected, sizeof keys, cudaMemcpyHostToDevice));

    sort<<<1, N>>>(device_keys);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(keys, device_keys, sizeof keys, cudaMemcpyDeviceToHost));

    qsort(expected, N, sizeof(unsigned), ascending);
    int wrong = 0;
    for (int i = 0; i < N; i++)
        if (keys[i] != expected[i]) wrong++;
    printf("%d of %d keys differ from the CPU's\n", wrong, N);

    HANDLE_ERROR(cudaFree(device_keys));
    free(expected);
    return wrong == 0 ? 0 : 1;
}
