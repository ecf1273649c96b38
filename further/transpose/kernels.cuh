// The steps of a transpose, which does no arithmetic: only the order of its accesses counts.
//
//   naive   reads along rows, and so writes down columns
//   shared  turns each tile in shared memory
//   padded  and has no bank conflicts
//   tuned   16 bytes at a time
//
//   ladder transpose --profile
#pragma once

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem

struct Job {
    const float *in; // on the device: `height` rows of `width`
    float *out;      // `width` rows of `height`
    size_t width, height;
};

enum { TILE = 32, ROWS = 8 }; // a block is TILE x ROWS threads

// ---- naive
// A warp reads 32 neighbours, and writes them a whole row apart.

static __global__ void transpose_naive(const float *in, float *out, size_t width, size_t height) {
    const size_t x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * ROWS + threadIdx.y;
    if (x < width && y < height) out[x * height + y] = in[y * width + x];
}

static void launch_naive(Job *job) {
    const dim3 grid(blocks_for(job->width, TILE), blocks_for(job->height, ROWS));
    transpose_naive<<<grid, dim3(TILE, ROWS)>>>(job->in, job->out, job->width, job->height);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- shared
// `naive` touches 32 sectors to store 4 sectors' worth. Here a block reads a tile by rows, and
// writes its columns out as rows. `stride` is the length of a row in shared memory.

static __device__ void load_tile(float *tile, int stride, const float *in, size_t width,
                                 size_t height) {
    const size_t x = blockIdx.x * TILE + threadIdx.x, top = blockIdx.y * TILE;
    for (int i = 0; i < TILE; i += ROWS) {
        const int row = threadIdx.y + i;
        if (x < width && top + row < height)
            tile[row * stride + threadIdx.x] = in[(top + row) * width + x];
    }
}

static __device__ void store_tile(const float *tile, int stride, float *out, size_t width,
                                  size_t height) {
    const size_t y = blockIdx.y * TILE + threadIdx.x, left = blockIdx.x * TILE;
    for (int i = 0; i < TILE; i += ROWS) {
        const int column = threadIdx.y + i;
        if (y < height && left + column < width)
            out[(left + column) * height + y] = tile[threadIdx.x * stride + column];
    }
}

static __global__ void transpose_shared(const float *in, float *out, size_t width, size_t height) {
    __shared__ float tile[TILE * TILE];
    load_tile(tile, TILE, in, width, height);
    __syncthreads();
    store_tile(tile, TILE, out, width, height);
}

static dim3 tiles_of(const Job *job) {
    return dim3(blocks_for(job->width, TILE), blocks_for(job->height, TILE));
}

static void launch_shared(Job *job) {
    transpose_shared<<<tiles_of(job), dim3(TILE, ROWS)>>>(job->in, job->out, job->width,
                                                          job->height);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- padded
// In `shared` a whole column lies in one bank. With rows of 33, each element of it has its own.

static __global__ void transpose_padded(const float *in, float *out, size_t width, size_t height) {
    __shared__ float tile[TILE * (TILE + 1)];
    load_tile(tile, TILE + 1, in, width, height);
    __syncthreads();
    store_tile(tile, TILE + 1, out, width, height);
}

static void launch_padded(Job *job) {
    transpose_padded<<<tiles_of(job), dim3(TILE, ROWS)>>>(job->in, job->out, job->width,
                                                          job->height);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- tuned
// `padded` wastes nothing, but has too few bytes in flight. So take larger tiles, a float4 at a
// time. blockIdx.x now goes down the input, so that blocks which run together write whole rows.

enum { WIDE_TILE = 64, FOURS = WIDE_TILE / 4, WIDE_ROWS = 16 };

static __global__ void transpose_tuned(const float *__restrict__ in, float *out, size_t width,
                                       size_t height) {
    __shared__ float tile[WIDE_TILE][WIDE_TILE + 1];
    const size_t top = blockIdx.x * WIDE_TILE, left = blockIdx.y * WIDE_TILE;
    const int x = 4 * threadIdx.x;

    float4 fours[WIDE_TILE / WIDE_ROWS] = {}; // all the loads start before the first is needed
    for (int i = 0; i < WIDE_TILE / WIDE_ROWS; i++) {
        const size_t y = top + threadIdx.y + i * WIDE_ROWS;
        if (left + x < width && y < height) fours[i] = *(const float4 *)&in[y * width + left + x];
    }
    for (int i = 0; i < WIDE_TILE / WIDE_ROWS; i++) {
        float *to = &tile[threadIdx.y + i * WIDE_ROWS][x];
        to[0] = fours[i].x;
        to[1] = fours[i].y;
        to[2] = fours[i].z;
        to[3] = fours[i].w;
    }
    __syncthreads();

    for (int i = 0; i < WIDE_TILE; i += WIDE_ROWS) {
        const int y = threadIdx.y + i;
        if (top + x < height && left + y < width)
            *(float4 *)&out[(left + y) * height + top + x] =
                make_float4(tile[x][y], tile[x + 1][y], tile[x + 2][y], tile[x + 3][y]);
    }
}

static void launch_tuned(Job *job) {
    if (job->width % 4 || job->height % 4) { // then rows do not start where a float4 may
        launch_padded(job);
        return;
    }
    const dim3 grid(blocks_for(job->height, WIDE_TILE), blocks_for(job->width, WIDE_TILE));
    transpose_tuned<<<grid, dim3(FOURS, WIDE_ROWS)>>>(job->in, job->out, job->width, job->height);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- no-barrier: WRONG ON PURPOSE
// A thread stores what another loaded, and does not wait for it.

static __global__ void transpose_no_barrier(const float *in, float *out, size_t width,
                                            size_t height) {
    __shared__ float tile[TILE * (TILE + 1)];
    load_tile(tile, TILE + 1, in, width, height);
    store_tile(tile, TILE + 1, out, width, height);
}

static void launch_no_barrier(Job *job) {
    transpose_no_barrier<<<tiles_of(job), dim3(TILE, ROWS)>>>(job->in, job->out, job->width,
                                                              job->height);
    HANDLE_ERROR(cudaGetLastError());
}
