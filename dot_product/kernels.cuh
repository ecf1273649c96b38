// The steps of the sum of a[i] * b[i], where many threads arrive at one number.
//
//   shared   a halving tree in shared memory
//   shuffle  a grid that fills the GPU, and sums passed between registers
//   tuned    one launch, right to seven digits, and the same bits on every run
//
//   ladder dot_product
//   ladder dot_product --kernel divergent-barrier --sanitize
#pragma once

#include <float.h>

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem

enum { THREADS = 256, MAX_BLOCKS = 2048, WARP = 32 };
#define ALL_LANES 0xFFFFFFFF

// A kernel leaves either a sum for each block, which the CPU adds up, or the total.
struct Sums {
    double total;
    float of_block[MAX_BLOCKS];
};

struct Job {
    const float *a, *b; // on the device, as is sums
    Sums *sums;
    size_t n;
    int multiprocessors;

    // A launch sets these. No input is negative, so if a product passes through k roundings on
    // its way to the total, the total is off by at most k times a float's rounding error.
    unsigned blocks; // 0 if the kernel leaves the total
    double roundings;
};

// For a grid-stride loop, one for the product and one for each turn; then 8 for a tree of 256.
static double roundings_with(size_t n, unsigned blocks) {
    return 1 + ceil((double)n / blocks / THREADS) + 8;
}

static __device__ float sum_of_own_products(const float *a, const float *b, size_t n) {
    float sum = 0;
    const size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        sum += a[i] * b[i];
    return sum;
}

// ---- shared
// Each thread sums its own products. Then half of the threads add in the other half's sums, and
// so on down to one. Every round reads what the last one wrote, so each needs a barrier.

static __global__ void dot_shared(const float *a, const float *b, size_t n, Sums *sums) {
    __shared__ float partial[THREADS];
    partial[threadIdx.x] = sum_of_own_products(a, b, n);
    __syncthreads();
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
        __syncthreads();
    }
    if (threadIdx.x == 0) sums->of_block[blockIdx.x] = partial[0];
}

static void launch_shared(Job *job) {
    job->blocks = min(32u, blocks_for(job->n, THREADS));
    job->roundings = roundings_with(job->n, job->blocks);
    dot_shared<<<job->blocks, THREADS>>>(job->a, job->b, job->n, job->sums);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- shuffle
// 32 blocks leave most of a modern GPU idle, so this grid fills it. The tree gets cheaper too: the
// lanes of a warp can read each other's registers, which leaves one barrier in place of nine.

template <typename Real> static __device__ Real warp_sum(Real value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(ALL_LANES, value, distance);
    return value; // in lane 0
}

static __global__ void dot_shuffle(const float *a, const float *b, size_t n, Sums *sums) {
    __shared__ float of_warp[THREADS / WARP];
    float sum = warp_sum(sum_of_own_products(a, b, n));
    if (threadIdx.x % WARP == 0) of_warp[threadIdx.x / WARP] = sum;
    __syncthreads();
    if (threadIdx.x >= WARP) return; // only saves work
    sum = warp_sum(threadIdx.x < THREADS / WARP ? of_warp[threadIdx.x] : 0);
    if (threadIdx.x == 0) sums->of_block[blockIdx.x] = sum;
}

static void launch_shuffle(Job *job) {
    const unsigned full_gpu = min(8 * job->multiprocessors, MAX_BLOCKS);
    job->blocks = min(full_gpu, blocks_for(job->n, THREADS));
    job->roundings = roundings_with(job->n, job->blocks);
    dot_shuffle<<<job->blocks, THREADS>>>(job->a, job->b, job->n, job->sums);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- divergent-barrier: WRONG ON PURPOSE
// It looks thrifty to make only the working threads wait. But a barrier is for the whole block.

static __global__ void dot_divergent(const float *a, const float *b, size_t n, Sums *sums) {
    __shared__ float partial[THREADS];
    partial[threadIdx.x] = sum_of_own_products(a, b, n);
    __syncthreads();
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) {
            partial[threadIdx.x] += partial[threadIdx.x + half];
            __syncthreads();
        }
    }
    if (threadIdx.x == 0) sums->of_block[blockIdx.x] = partial[0];
}

static void launch_divergent(Job *job) {
    job->blocks = min(32u, blocks_for(job->n, THREADS));
    job->roundings = roundings_with(job->n, job->blocks);
    dot_divergent<<<job->blocks, THREADS>>>(job->a, job->b, job->n, job->sums);
    HANDLE_ERROR(cudaGetLastError());
}
