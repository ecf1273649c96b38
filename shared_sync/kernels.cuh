// The steps of the flipped tiles, whose threads share their values.
//
//   threads  each thread shares one value with the thread opposite
//   tuned    a block shares one sine for each of its rows and columns
//
//   ladder shared_sync
//   ladder shared_sync --kernel no-barrier --sanitize
#pragma once

#include "common/book.h"
#include "common/demo.cuh"
#include "common/pixels.cuh"

// ---- The problem
// v(x, y) is a smooth pattern of bumps. A pixel's green is v at the opposite cell of its 16x16
// tile, which is (x xor 15, y xor 15).

enum { TILE = 16, PERIOD = 128 };
#define RADIANS_PER_PIXEL (2 * (float)M_PI / PERIOD)

struct Job {
    unsigned char *pixels; // on the device
    int width, height;
};

static __device__ float v(int x, int y) {
    return 255 * (sinf(RADIANS_PER_PIXEL * (float)x) + 1) *
           (sinf(RADIANS_PER_PIXEL * (float)y) + 1) / 4;
}

static __device__ void paint(unsigned char *pixels, int width, int height, int x, int y,
                             float green) {
    if (x >= width || y >= height) return;
    ((uchar4 *)pixels)[(size_t)y * width + x] = make_uchar4(0, (unsigned char)green, 0, 255);
}

static dim3 tiles_over(const Job *job) {
    return dim3(blocks_for(job->width, TILE), blocks_for(job->height, TILE));
}

// ---- threads
// Each block has its own `cells`. The barrier holds every thread until all have written theirs.
// A thread past the picture's edge must write too, for the thread opposite: the guard comes last.

static __global__ void swap_threads(unsigned char *pixels, int width, int height) {
    __shared__ float cells[TILE][TILE];
    const int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    cells[threadIdx.y][threadIdx.x] = v(x, y);
    __syncthreads();
    paint(pixels, width, height, x, y, cells[TILE - 1 - threadIdx.y][TILE - 1 - threadIdx.x]);
}

static void launch_threads(Job *job) {
    swap_threads<<<tiles_over(job), dim3(TILE, TILE)>>>(job->pixels, job->width, job->height);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- tuned
// `threads` computes two sines for each pixel, though a whole column has the same first sine and
// a whole row the same second. Share those instead: 160 sines serve a patch of 128x32 pixels.
// What is left for a pixel is a multiplication, and a quarter of a 16-byte store.

enum {
    PATCH_WIDTH = 128,
    PATCH_HEIGHT = 32,
    TUNED_THREADS_X = PATCH_WIDTH / 4,
    TUNED_THREADS_Y = 8
};

static __device__ float wave(int position) {
    return __sinf(RADIANS_PER_PIXEL * (float)(position % PERIOD)) + 1; // accurate for small angles
}

static __global__ void swap_tuned(unsigned char *pixels, int width, int height) {
    __shared__ float across[PATCH_WIDTH], up[PATCH_HEIGHT];
    const int left = blockIdx.x * PATCH_WIDTH, bottom = blockIdx.y * PATCH_HEIGHT;
    const int thread = threadIdx.y * TUNED_THREADS_X + threadIdx.x;
    if (thread < PATCH_WIDTH) across[thread] = wave(left + thread);
    if (thread < PATCH_HEIGHT) up[thread] = 255.0f / 4 * wave(bottom + thread);
    __syncthreads();

    const int column = 4 * threadIdx.x;
    float opposite[4];
    for (int i = 0; i < 4; i++)
        opposite[i] = across[(column + i) ^ (TILE - 1)];
    for (int row = threadIdx.y; row < PATCH_HEIGHT; row += TUNED_THREADS_Y) {
        unsigned four[4];
        for (int i = 0; i < 4; i++) // green is byte 1; fabsf, because __sinf can dip below -1
            four[i] =
                (level_in_byte_1(fabsf(opposite[i] * up[row ^ (TILE - 1)])) & 0xFF00) | 0xFF000000;
        store_four_pixels(pixels, width, height, left + column, bottom + row, four);
    }
}

static void launch_tuned(Job *job) {
    const dim3 grid(blocks_for(job->width, PATCH_WIDTH), blocks_for(job->height, PATCH_HEIGHT));
    swap_tuned<<<grid, dim3(TUNED_THREADS_X, TUNED_THREADS_Y)>>>(job->pixels, job->width,
                                                                 job->height);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- own-cell
// This needs no barrier, because no thread touches another's cell. It draws the smooth v(x, y).

static __global__ void keep_own_cell(unsigned char *pixels, int width, int height) {
    __shared__ float cells[TILE][TILE];
    const int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    cells[threadIdx.y][threadIdx.x] = v(x, y);
    paint(pixels, width, height, x, y, cells[threadIdx.y][threadIdx.x]);
}

static void launch_own_cell(Job *job) {
    keep_own_cell<<<tiles_over(job), dim3(TILE, TILE)>>>(job->pixels, job->width, job->height);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- no-barrier: WRONG ON PURPOSE
// A thread may read the opposite cell before it is written, and get whatever was left there.

static __global__ void swap_no_barrier(unsigned char *pixels, int width, int height) {
    __shared__ float cells[TILE][TILE];
    const int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    cells[threadIdx.y][threadIdx.x] = v(x, y);
    paint(pixels, width, height, x, y, cells[TILE - 1 - threadIdx.y][TILE - 1 - threadIdx.x]);
}

static void launch_no_barrier(Job *job) {
    swap_no_barrier<<<tiles_over(job), dim3(TILE, TILE)>>>(job->pixels, job->width, job->height);
    HANDLE_ERROR(cudaGetLastError());
}
