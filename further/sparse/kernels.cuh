// The steps of a sparse matrix times a vector, where rows differ in length.
//
//   threads  a thread for each row
//   lanes    eight lanes share a row
//   tuned    each block takes the same number of entries, whatever their rows: see tuned.cuh
//
//   ladder sparse --profile
//   ladder sparse --profile --rows skewed
#pragma once

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem
// y = A x. Row r of A has the entries from starts[r] up to starts[r + 1], and there may be none.

enum { WARP = 32, THREADS = 256, LANES = 8 };

// In the format called CSR, for compressed sparse rows.
struct Matrix {
    unsigned rows, width, entries;
    const unsigned *starts;  // one for each row, and one more
    const unsigned *columns; // one for each entry, as are the values
    const float *values;
};

struct Job {
    Matrix a; // on the device, as are the others
    const float *x;
    float *y;
    unsigned *scratch; // room for one value for every 256 entries, and 2 more
};

// ---- threads

static __global__ void multiply_threads(Matrix a, const float *x, float *y) {
    const unsigned row = blockIdx.x * THREADS + threadIdx.x;
    if (row >= a.rows) return;
    float sum = 0;
    for (unsigned i = a.starts[row], end = a.starts[row + 1]; i < end; i++)
        sum += a.values[i] * x[a.columns[i]];
    y[row] = sum;
}

static void launch_threads(Job *job) {
    multiply_threads<<<blocks_for(job->a.rows, THREADS), THREADS>>>(job->a, job->x, job->y);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- lanes
// In `threads` neighbouring lanes read a whole row apart. Eight lanes side by side use all of a
// sector, and still suit a short row, where most of a warp would have nothing to do.

static __global__ void multiply_lanes(Matrix a, const float *x, float *y) {
    const unsigned row = blockIdx.x * (THREADS / LANES) + threadIdx.x / LANES,
                   lane = threadIdx.x % LANES;
    float sum = 0;
    if (row < a.rows) // and no return, since every lane must come to the shuffles
        for (unsigned i = a.starts[row] + lane, end = a.starts[row + 1]; i < end; i += LANES)
            sum += a.values[i] * x[a.columns[i]];
    for (int gap = LANES / 2; gap > 0; gap /= 2)
        sum += __shfl_xor_sync(0xFFFFFFFF, sum, gap);
    if (row < a.rows && lane == 0) y[row] = sum;
}

static void launch_lanes(Job *job) {
    multiply_lanes<<<blocks_for(job->a.rows, THREADS / LANES), THREADS>>>(job->a, job->x, job->y);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- empty-row: WRONG ON PURPOSE
// It starts its sum from the row's first entry. An empty row has none, and takes the next row's.

static __global__ void multiply_empty_row(Matrix a, const float *x, float *y) {
    const unsigned row = blockIdx.x * THREADS + threadIdx.x;
    if (row >= a.rows) return;
    const unsigned first = a.starts[row];
    float sum = a.values[first] * x[a.columns[first]];
    for (unsigned i = first + 1; i < a.starts[row + 1]; i++)
        sum += a.values[i] * x[a.columns[i]];
    y[row] = sum;
}

static void launch_empty_row(Job *job) {
    multiply_empty_row<<<blocks_for(job->a.rows, THREADS), THREADS>>>(job->a, job->x, job->y);
    HANDLE_ERROR(cudaGetLastError());
}
