// The steps of a softmax, where each result depends on its whole row.
//
//   threads  a thread for each row
//   warps    a warp for each row
//   online   the maximum and the sum are found together, in one pass
//   split    a long row is shared among blocks: see tuned.cuh
//   tuned    the row stays in registers, and is read only once, unless `split` suits it better
//
//   ladder softmax --profile
#pragma once

#include <float.h>

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem
// out = exp(in - most) / sum, where `most` is the row's largest value, and `sum` makes the row add
// up to 1. A value of -infinity is masked, and gives 0. A row that is all masked gives all zeros.

enum { WARP = 32, THREADS = 256, WARPS = THREADS / WARP, STRETCH = 4096 };

struct Job {
    const float *in; // on the device, as is the other
    float *out;
    int rows, columns;
    int multiprocessors;
    float2 *stretches; // room for `split`: one for each STRETCH of each row
};

// A maximum starts here. From -infinity, a masked value would give -infinity + infinity, a NaN.
static constexpr float LOWEST = -FLT_MAX;

static __device__ float reciprocal_or_zero(float sum) {
    return sum > 0 ? 1 / sum : 0;
}

// ---- threads

static __global__ void softmax_threads(Job job) {
    const size_t row = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (row >= (size_t)job.rows) return;
    const float *in = job.in + row * job.columns;
    float *out = job.out + row * job.columns, most = LOWEST, sum = 0;
    for (int i = 0; i < job.columns; i++)
        most = fmaxf(most, in[i]);
    for (int i = 0; i < job.columns; i++)
        sum += expf(in[i] - most);
    const float scale = reciprocal_or_zero(sum);
    for (int i = 0; i < job.columns; i++)
        out[i] = expf(in[i] - most) * scale;
}

static void launch_threads(Job *job) {
    softmax_threads<<<blocks_for(job->rows, THREADS), THREADS>>>(*job);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- warps
// In `threads` a warp's lanes are a whole row apart. Here they read side by side, and then combine
// what they found. With xor, every lane ends up with the result.

static __device__ float max_in_warp(float value) {
    for (int gap = WARP / 2; gap > 0; gap /= 2)
        value = fmaxf(value, __shfl_xor_sync(0xFFFFFFFF, value, gap));
    return value;
}

static __device__ float sum_in_warp(float value) {
    for (int gap = WARP / 2; gap > 0; gap /= 2)
        value += __shfl_xor_sync(0xFFFFFFFF, value, gap);
    return value;
}

// The running warp's row. Past the last one, it has no columns.
struct Row {
    const float *in;
    float *out;
    int columns;
};

static __device__ Row row_of_warp(Job job) {
    const size_t row = (size_t)blockIdx.x * WARPS + threadIdx.x / WARP;
    if (row >= (size_t)job.rows) return {job.in, job.out, 0};
    return {job.in + row * job.columns, job.out + row * job.columns, job.columns};
}

static __global__ void softmax_warps(Job job) {
    const Row row = row_of_warp(job);
    const int lane = threadIdx.x % WARP;
    float most = LOWEST, sum = 0;
    for (int i = lane; i < row.columns; i += WARP)
        most = fmaxf(most, row.in[i]);
    most = max_in_warp(most);
    for (int i = lane; i < row.columns; i += WARP)
        sum += expf(row.in[i] - most);
    const float scale = reciprocal_or_zero(sum_in_warp(sum));
    for (int i = lane; i < row.columns; i += WARP)
        row.out[i] = expf(row.in[i] - most) * scale;
}

static void launch_warps(Job *job) {
    softmax_warps<<<blocks_for(job->rows, WARPS), THREADS>>>(*job);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- online
// `warps` reads its row three times. But a sum can start before the maximum is known: when a larger
// value turns up, the sum so far is scaled down to match.

static __global__ void softmax_online(Job job) {
    const Row row = row_of_warp(job);
    const int lane = threadIdx.x % WARP;
    float most = LOWEST, sum = 0;
    for (int i = lane; i < row.columns; i += WARP) {
        const float value = row.in[i], larger = fmaxf(most, value);
        sum = sum * expf(most - larger) + expf(value - larger);
        most = larger;
    }
    const float of_row = max_in_warp(most);
    const float scale = reciprocal_or_zero(sum_in_warp(sum * expf(most - of_row)));
    for (int i = lane; i < row.columns; i += WARP)
        row.out[i] = expf(row.in[i] - of_row) * scale;
}

static void launch_online(Job *job) {
    softmax_online<<<blocks_for(job->rows, WARPS), THREADS>>>(*job);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- no-maximum: WRONG ON PURPOSE
// The formula is the same on paper. But exp(89) is too large for a float.

static __global__ void softmax_no_maximum(Job job) {
    const Row row = row_of_warp(job);
    float sum = 0;
    for (int i = threadIdx.x % WARP; i < row.columns; i += WARP)
        sum += expf(row.in[i]);
    const float scale = reciprocal_or_zero(sum_in_warp(sum));
    for (int i = threadIdx.x % WARP; i < row.columns; i += WARP)
        row.out[i] = expf(row.in[i]) * scale;
}

static void launch_no_maximum(Job *job) {
    softmax_no_maximum<<<blocks_for(job->rows, WARPS), THREADS>>>(*job);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- all-masked: WRONG ON PURPOSE
// It is right for every row but one that is all masked, whose maximum is -infinity too.

static __global__ void softmax_all_masked(Job job) {
    const Row row = row_of_warp(job);
    float most = -INFINITY, sum = 0;
    for (int i = threadIdx.x % WARP; i < row.columns; i += WARP)
        most = fmaxf(most, row.in[i]);
    most = max_in_warp(most);
    for (int i = threadIdx.x % WARP; i < row.columns; i += WARP)
        sum += expf(row.in[i] - most);
    sum = sum_in_warp(sum);
    for (int i = threadIdx.x % WARP; i < row.columns; i += WARP)
        row.out[i] = expf(row.in[i] - most) / sum;
}

static void launch_all_masked(Job *job) {
    softmax_all_masked<<<blocks_for(job->rows, WARPS), THREADS>>>(*job);
    HANDLE_ERROR(cudaGetLastError());
}
