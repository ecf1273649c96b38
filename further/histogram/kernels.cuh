// The steps of a histogram, where many threads want the same few counters.
//
//   global  every thread adds to the one set of bins
//   shared  a set of bins for each block
//   tuned   a column of bins for each lane
//
//   ladder histogram --profile
//   ladder histogram --profile --same
#pragma once

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem

enum { BINS = 256 };

struct Job {
    const unsigned char *data; // on the device, as are the bins
    size_t n;
    unsigned *bins;
    int multiprocessors;
};

static void clear_bins(Job *job) {
    HANDLE_ERROR(cudaMemsetAsync(job->bins, 0, BINS * sizeof(unsigned)));
}

// Enough blocks to fill the GPU, if there is that much to do.
static unsigned blocks_to_fill(const Job *job, size_t bytes_each, int on_each) {
    return min(blocks_for(job->n, bytes_each), (unsigned)(on_each * job->multiprocessors));
}

// ---- global
// atomicAdd reads, adds and writes in one step, which no other thread can come between.

static __global__ void histogram_global(const unsigned char *data, size_t n, unsigned *bins) {
    for (size_t i = blockIdx.x * BINS + threadIdx.x; i < n; i += gridDim.x * BINS)
        atomicAdd(&bins[data[i]], 1);
}

static void launch_global(Job *job) {
    clear_bins(job);
    histogram_global<<<blocks_to_fill(job, BINS, 8), BINS>>>(job->data, job->n, job->bins);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- shared
// In `global` the whole GPU queues for 256 addresses. Here only a block's own threads meet.

static __global__ void histogram_shared(const unsigned char *data, size_t n, unsigned *bins) {
    __shared__ unsigned own[BINS];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (size_t i = blockIdx.x * BINS + threadIdx.x; i < n; i += gridDim.x * BINS)
        atomicAdd(&own[data[i]], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

static void launch_shared(Job *job) {
    clear_bins(job);
    histogram_shared<<<blocks_to_fill(job, BINS, 8), BINS>>>(job->data, job->n, job->bins);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- tuned
// `shared` loads one byte at a time, and a warp's 32 bins often share a bank. Here lane l counts
// only in column l, which is all in bank l, so no two lanes ever meet, whatever the data.

enum { LANES = 32, THREADS = 1024 };

static __device__ void count_sixteen(unsigned *column, uint4 bytes) {
    const unsigned words[4] = {bytes.x, bytes.y, bytes.z, bytes.w};
    for (int word = 0; word < 4; word++)
        for (int byte = 0; byte < 4; byte++) // __byte_perm picks it out in one instruction
            atomicAdd(&column[__byte_perm(words[word], 0, 0x4440 + byte) * LANES], 1);
}

static __global__ void __launch_bounds__(THREADS)
    histogram_tuned(const unsigned char *__restrict__ data, size_t n, unsigned *bins) {
    __shared__ unsigned own[BINS * LANES];
    for (int i = threadIdx.x; i < BINS * LANES; i += THREADS)
        own[i] = 0;
    __syncthreads();

    unsigned *column = &own[threadIdx.x % LANES];
    const uint4 *sixteens = (const uint4 *)data;
    const size_t rounds = n / (32 * THREADS), done = rounds * 32 * THREADS;
    for (size_t round = blockIdx.x; round < rounds; round += gridDim.x) {
        const size_t i = 2 * THREADS * round + threadIdx.x;
        const uint4 first = sixteens[i], second = sixteens[i + THREADS]; // both in flight at once
        count_sixteen(column, first);
        count_sixteen(column, second);
    }
    for (size_t i = done + blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS)
        atomicAdd(&column[data[i] * LANES], 1);
    __syncthreads();

    // Each thread adds up one row. It starts at its own column, so the banks differ here too.
    if (threadIdx.x >= BINS) return;
    unsigned total = 0;
    for (int i = 0; i < LANES; i++)
        total += own[threadIdx.x * LANES + (threadIdx.x + i) % LANES];
    atomicAdd(&bins[threadIdx.x], total);
}

static void launch_tuned(Job *job) {
    clear_bins(job);
    histogram_tuned<<<blocks_to_fill(job, 32 * THREADS, 2), THREADS>>>(job->data, job->n,
                                                                       job->bins);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- not-atomic: WRONG ON PURPOSE
// Two threads read the same count, and both write one more than it.

static __global__ void histogram_not_atomic(const unsigned char *data, size_t n, unsigned *bins) {
    for (size_t i = blockIdx.x * BINS + threadIdx.x; i < n; i += gridDim.x * BINS)
        bins[data[i]]++;
}

static void launch_not_atomic(Job *job) {
    clear_bins(job);
    histogram_not_atomic<<<blocks_to_fill(job, BINS, 8), BINS>>>(job->data, job->n, job->bins);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- not-zeroed: WRONG ON PURPOSE
// It counts on from whatever cudaMalloc's memory held. That is often zeros, until one day it is
// not.

static void launch_not_zeroed(Job *job) {
    unsigned *bins;
    HANDLE_ERROR(cudaMalloc(&bins, BINS * sizeof(unsigned)));
    histogram_global<<<blocks_to_fill(job, BINS, 8), BINS>>>(job->data, job->n, bins);
    HANDLE_ERROR(cudaMemcpy(job->bins, bins, BINS * sizeof(unsigned), cudaMemcpyDeviceToDevice));
    HANDLE_ERROR(cudaFree(bins));
}
