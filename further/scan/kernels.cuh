// The steps of a scan, where every result depends on all that came before it.
//
//   one-block      a single block walks the whole array
//   three-kernels  scan the parts, scan their totals, and add those on
//   shuffles       the same, with a warp's part in registers
//   tuned          one pass, in which each block looks back: see tuned.cuh
//
//   ladder scan --profile
#pragma once

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem
// out[i] = in[0] + ... + in[i]. Unsigned sums wrap, and so are the same in any order.

enum { THREADS = 256, WARP = 32, WARPS = THREADS / WARP };

struct Job {
    const unsigned *in; // on the device, as are the others
    unsigned *out;
    size_t n;
    unsigned *scratch; // room for one value for every 64 elements, and 1,024 more
};

// All the block's threads call this together. Each gets the sum of the values up to its own.
static __device__ unsigned scan_by_doubling(unsigned value, bool waits_twice = true) {
    __shared__ unsigned sums[THREADS];
    const int t = threadIdx.x;
    sums[t] = value;
    for (int gap = 1; gap < THREADS; gap *= 2) {
        __syncthreads();
        if (t >= gap) value += sums[t - gap];
        if (waits_twice) __syncthreads(); // everyone reads before anyone writes
        sums[t] = value;
    }
    return value;
}

// ---- one-block
// Only a block can wait for itself. So one block takes part after part, and carries the total on.

static __global__ void scan_one_block(const unsigned *in, unsigned *out, size_t n) {
    __shared__ unsigned carried;
    for (size_t first = 0; first < n; first += THREADS) {
        const size_t i = first + threadIdx.x;
        unsigned sum = scan_by_doubling(i < n ? in[i] : 0);
        if (first > 0) sum += carried;
        if (i < n) out[i] = sum;
        __syncthreads();
        if (threadIdx.x == THREADS - 1) carried = sum;
    }
}

static void launch_one_block(Job *job) {
    scan_one_block<<<1, THREADS>>>(job->in, job->out, job->n);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- three-kernels
// `one-block` uses one multiprocessor. Here all the parts are scanned at once. What each still
// lacks is the sum of the parts before it, and that is a scan of their totals: a smaller problem.

typedef void PartScanner(const unsigned *in, unsigned *out, size_t n, unsigned *totals);

static __global__ void scan_parts(const unsigned *in, unsigned *out, size_t n, unsigned *totals) {
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const unsigned sum = scan_by_doubling(i < n ? in[i] : 0);
    if (i < n) out[i] = sum;
    if (threadIdx.x == THREADS - 1) totals[blockIdx.x] = sum;
}

static __global__ void add_earlier_parts(unsigned *out, size_t n, const unsigned *totals) {
    const size_t i = (size_t)(blockIdx.x + 1) * THREADS + threadIdx.x;
    if (i < n) out[i] += totals[blockIdx.x];
}

static void scan_in_parts(PartScanner *scanner, const unsigned *in, unsigned *out, size_t n,
                          unsigned *totals) {
    const unsigned parts = blocks_for(n, THREADS);
    scanner<<<parts, THREADS>>>(in, out, n, totals);
    if (parts > 1) {
        scan_in_parts(scanner, totals, totals, parts, totals + parts);
        add_earlier_parts<<<parts - 1, THREADS>>>(out, n, totals);
    }
    HANDLE_ERROR(cudaGetLastError());
}

static void launch_three_kernels(Job *job) {
    scan_in_parts(scan_parts, job->in, job->out, job->n, job->scratch);
}

// ---- shuffles
// Doubling costs 16 barriers. A warp needs none to scan its own 32, and then only 8 totals are
// left.

static __device__ unsigned scan_in_warp(unsigned value) {
    for (int gap = 1; gap < WARP; gap *= 2) {
        const unsigned earlier = __shfl_up_sync(0xFFFFFFFF, value, gap);
        if ((int)threadIdx.x % WARP >= gap) value += earlier;
    }
    return value;
}

static __global__ void scan_parts_by_shuffles(const unsigned *in, unsigned *out, size_t n,
                                              unsigned *totals) {
    __shared__ unsigned of_warp[WARPS];
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    unsigned sum = scan_in_warp(i < n ? in[i] : 0);
    if (threadIdx.x % WARP == WARP - 1) of_warp[threadIdx.x / WARP] = sum;
    __syncthreads();
    for (unsigned warp = 0; warp < threadIdx.x / WARP; warp++)
        sum += of_warp[warp];
    if (i < n) out[i] = sum;
    if (threadIdx.x == THREADS - 1) totals[blockIdx.x] = sum;
}

static void launch_shuffles(Job *job) {
    scan_in_parts(scan_parts_by_shuffles, job->in, job->out, job->n, job->scratch);
}

// ---- one-barrier: WRONG ON PURPOSE
// A thread overwrites its sum while another may have yet to read it.

static __global__ void scan_one_barrier(const unsigned *in, unsigned *out, size_t n,
                                        unsigned *totals) {
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const unsigned sum = scan_by_doubling(i < n ? in[i] : 0, false);
    if (i < n) out[i] = sum;
    if (threadIdx.x == THREADS - 1) totals[blockIdx.x] = sum;
}

static void launch_one_barrier(Job *job) {
    scan_in_parts(scan_one_barrier, job->in, job->out, job->n, job->scratch);
}
