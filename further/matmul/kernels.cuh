// The steps of C = A * B, each of which gets more arithmetic out of every load.
//
//   uncoalesced  a thread for each element, with a warp down a column
//   coalesced    a warp along a row
//   shared       tiles in shared memory
//   registers    a thread keeps 4 x 4 sums
//
// vectors.cuh, tuned.cuh and tensor.cuh have the rest.
//
//   ladder matmul --profile --size 128
#pragma once

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem

// C is m x n, A is m x k, and B is k x n. Each is kept by rows.
struct Sizes {
    int m, n, k;
};

struct Job {
    const float *a, *b; // on the device, as is c
    float *c;
    Sizes sizes;
    void *halves;   // room for `tensor`
    float *partial; // and for `tuned`
    int multiprocessors;
};

// An element, or 0 past an edge, which adds nothing to a sum.
static __device__ float element(const float *matrix, int rows, int columns, int row, int column) {
    return row < rows && column < columns ? matrix[(size_t)row * columns + column] : 0;
}

static __device__ void store(float *c, Sizes s, int row, int column, float sum) {
    if (row < s.m && column < s.n) c[(size_t)row * s.n + column] = sum;
}

static __device__ void multiply_one(const float *a, const float *b, float *c, Sizes s, size_t row,
                                    size_t column) {
    if (row >= (size_t)s.m || column >= (size_t)s.n) return;
    float sum = 0;
    for (size_t i = 0; i < (size_t)s.k; i++)
        sum += a[row * s.k + i] * b[i * s.n + column];
    c[row * s.n + column] = sum;
}

// ---- uncoalesced
// threadIdx.x picks the row, so a warp's lanes read A a whole row apart.

static __global__ void matmul_uncoalesced(const float *a, const float *b, float *c, Sizes s) {
    multiply_one(a, b, c, s, blockIdx.x * 32 + threadIdx.x, blockIdx.y * 8 + threadIdx.y);
}

static void launch_uncoalesced(Job *job) {
    const dim3 grid(blocks_for(job->sizes.m, 32), blocks_for(job->sizes.n, 8));
    matmul_uncoalesced<<<grid, dim3(32, 8)>>>(job->a, job->b, job->c, job->sizes);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- coalesced
// Swap x and y. Now a warp shares one element of A, and reads 32 neighbours of B.

static __global__ void matmul_coalesced(const float *a, const float *b, float *c, Sizes s) {
    multiply_one(a, b, c, s, blockIdx.y * 8 + threadIdx.y, blockIdx.x * 32 + threadIdx.x);
}

static void launch_coalesced(Job *job) {
    const dim3 grid(blocks_for(job->sizes.n, 32), blocks_for(job->sizes.m, 8));
    matmul_coalesced<<<grid, dim3(32, 8)>>>(job->a, job->b, job->c, job->sizes);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- shared
// `coalesced` makes two global loads for each multiply-add. A tile's element serves 16 threads.

enum { TILE = 16 };

static __device__ float sum_over_tiles(const float *a, const float *b, Sizes s, int row, int column,
                                       bool waits_twice) {
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y;
    float sum = 0;
    for (int first = 0; first < s.k; first += TILE) {
        a_tile[y][x] = element(a, s.m, s.k, row, first + x);
        b_tile[y][x] = element(b, s.k, s.n, first + y, column);
        __syncthreads();
        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        if (waits_twice) __syncthreads(); // before the next turn overwrites the tiles
    }
    return sum;
}

static __global__ void matmul_shared(const float *a, const float *b, float *c, Sizes s) {
    const int column = blockIdx.x * TILE + threadIdx.x, row = blockIdx.y * TILE + threadIdx.y;
    store(c, s, row, column, sum_over_tiles(a, b, s, row, column, true));
}

static void launch_shared(Job *job) {
    const dim3 grid(blocks_for(job->sizes.n, TILE), blocks_for(job->sizes.m, TILE));
    matmul_shared<<<grid, dim3(TILE, TILE)>>>(job->a, job->b, job->c, job->sizes);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- registers
// `shared` still makes two loads for each multiply-add, if nearer ones. Here a thread keeps 4 x 4
// sums, and 4 elements of A and 4 of B feed all 16.

enum { SUMS = 4, PATCH = SUMS * TILE };

static __global__ void matmul_registers(const float *a, const float *b, float *c, Sizes s) {
    __shared__ float a_tile[PATCH][TILE], b_tile[TILE][PATCH];
    const int x = threadIdx.x, y = threadIdx.y;
    const int column = blockIdx.x * PATCH + x, row = blockIdx.y * PATCH + y;
    float sums[SUMS][SUMS] = {};
    for (int first = 0; first < s.k; first += TILE) {
        for (int i = 0; i < PATCH; i += TILE) {
            a_tile[y + i][x] = element(a, s.m, s.k, row + i, first + x);
            b_tile[y][x + i] = element(b, s.k, s.n, first + y, column + i);
        }
        __syncthreads();
        for (int k = 0; k < TILE; k++) {
            float from_a[SUMS], from_b[SUMS];
            for (int i = 0; i < SUMS; i++) {
                from_a[i] = a_tile[y + i * TILE][k];
                from_b[i] = b_tile[k][x + i * TILE];
            }
            for (int i = 0; i < SUMS; i++)
                for (int j = 0; j < SUMS; j++)
                    sums[i][j] += from_a[i] * from_b[j];
        }
        __syncthreads();
    }
    for (int i = 0; i < SUMS; i++)
        for (int j = 0; j < SUMS; j++)
            store(c, s, row + i * TILE, column + j * TILE, sums[i][j]);
}

static void launch_registers(Job *job) {
    const dim3 grid(blocks_for(job->sizes.n, PATCH), blocks_for(job->sizes.m, PATCH));
    matmul_registers<<<grid, dim3(TILE, TILE)>>>(job->a, job->b, job->c, job->sizes);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- one-barrier: WRONG ON PURPOSE
// A quick warp loads the next tiles while a slow one is still reading these.

static __global__ void matmul_one_barrier(const float *a, const float *b, float *c, Sizes s) {
    const int column = blockIdx.x * TILE + threadIdx.x, row = blockIdx.y * TILE + threadIdx.y;
    store(c, s, row, column, sum_over_tiles(a, b, s, row, column, false));
}

static void launch_one_barrier(Job *job) {
    const dim3 grid(blocks_for(job->sizes.n, TILE), blocks_for(job->sizes.m, TILE));
    matmul_one_barrier<<<grid, dim3(TILE, TILE)>>>(job->a, job->b, job->c, job->sizes);
    HANDLE_ERROR(cudaGetLastError());
}
