// Running totals: out[i] = in[0] + ... + in[i]. Blocks scan their own parts, and then those are
// joined.
//
//   ladder further/scan/scan.cu --profile
#include <stdio.h>

#include "common/book.h"

#define N 10000
#define THREADS 256
#define BLOCKS                                                                                     \
    ((N + THREADS - 1) / THREADS) // no more than THREADS, so one block can scan the totals

// Scans each block's part in place. If `totals` is not null, it gets the sum of each part.
__global__ void scan_parts(unsigned *values, int n, unsigned *totals) {
    __shared__ unsigned sums[THREADS];
    const int t = threadIdx.x, i = blockIdx.x * THREADS + t;
    sums[t] = i < n ? values[i] : 0;

    // After the turn with a gap of g, each element is the sum of the 2g values that end at it.
    for (int gap = 1; gap < THREADS; gap *= 2) {
        __syncthreads();
        const unsigned earlier = t >= gap ? sums[t - gap] : 0;
        __syncthreads(); // everyone reads before anyone writes
        sums[t] += earlier;
    }
    if (i < n) values[i] = sums[t];
    if (totals && t == THREADS - 1) totals[blockIdx.x] = sums[t];
}

__global__ void add_earlier_parts(unsigned *values, int n, const unsigned *totals) {
    const int i = blockIdx.x * THREADS + threadIdx.x;
    if (blockIdx.x > 0 && i < n) values[i] += totals[blockIdx.x - 1];
}

int main(void) {
    static unsigned in[N], out[N];
    for (int i = 0; i < N; i++)
        in[i] = i % 10;

    unsigned *values, *totals;
    HANDLE_ERROR(cudaMalloc(&values, sizeof in));
    HANDLE_ERROR(cudaMalloc(&totals, BLOCKS * sizeof(unsigned)));
    HANDLE_ERROR(cudaMemcpy(values, in, sizeof in, cudaMemcpyHostToDevice));

    scan_parts<<<BLOCKS, THREADS>>>(values, N, totals);
    scan_parts<<<1, THREADS>>>(totals, BLOCKS, NULL);
    add_earlier_parts<<<BLOCKS, THREADS>>>(values, N, totals);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(out, values, sizeof out, cudaMemcpyDeviceToHost));

    int wrong = 0;
    unsigned total = 0;
    for (int i = 0; i < N; i++) {
        total += in[i];
        if (out[i] != total) wrong++;
    }
    printf("%d of %d sums differ from the CPU's\n", wrong, N);

    HANDLE_ERROR(cudaFree(values));
    HANDLE_ERROR(cudaFree(totals));
    return wrong == 0 ? 0 : 1;
}
