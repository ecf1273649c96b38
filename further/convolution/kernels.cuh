// The steps of a convolution, where each output is a weighted sum of its neighbours.
//
//   direct    every thread reads its neighbours, and the filter, from global memory
//   constant  the filter is in constant memory
//   shared    a block loads its tile once, with the halo around it
//   unrolled  the radius is fixed when it is compiled: see tuned.cuh
//   patches   a thread computes many outputs from each value that it loads
//   in-flight it asks for all of its pixels before it waits for any
//   tuned     and fetches them four at a time
//
//   ladder convolution --profile
#pragma once

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem
// The filter is a square of 2 * radius + 1 weights a side. Pixels outside the picture count as 0.

enum { MOST_RADIUS = 7, MOST_SIDE = 2 * MOST_RADIUS + 1, TILE_WIDTH = 32, TILE_HEIGHT = 16 };

struct Picture {
    const float *pixels;
    int width, height;
};

struct Job {
    Picture in; // on the device, as are the others
    float *out;
    const float *filter; // row by row
    int radius;
};

static __constant__ float constant_filter[MOST_SIDE * MOST_SIDE]; // a copy of job->filter

static __device__ bool is_inside(Picture picture, int x, int y) {
    return x >= 0 && x < picture.width && y >= 0 && y < picture.height;
}

static __device__ float pixel_at(Picture picture, int x, int y) {
    return is_inside(picture, x, y) ? picture.pixels[(size_t)y * picture.width + x] : 0;
}

static dim3 tiles_of(Picture picture) {
    return dim3(blocks_for(picture.width, TILE_WIDTH), blocks_for(picture.height, TILE_HEIGHT));
}

// ---- direct

static __device__ void convolve_pixel(Picture in, float *out, const float *filter, int radius) {
    const int x = blockIdx.x * TILE_WIDTH + threadIdx.x, y = blockIdx.y * TILE_HEIGHT + threadIdx.y;
    if (!is_inside(in, x, y)) return;
    const int side = 2 * radius + 1;
    float sum = 0;
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            sum +=
                filter[row * side + column] * pixel_at(in, x + column - radius, y + row - radius);
    out[(size_t)y * in.width + x] = sum;
}

static __global__ void convolve_direct(Picture in, float *out, const float *filter, int radius) {
    convolve_pixel(in, out, filter, radius);
}

static void launch_direct(Job *job) {
    convolve_direct<<<tiles_of(job->in), dim3(TILE_WIDTH, TILE_HEIGHT)>>>(job->in, job->out,
                                                                          job->filter, job->radius);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- constant
// Half of the loads in `direct` are of the filter. All lanes want the same weight at once, which is
// what constant memory is for.

static __global__ void convolve_constant(Picture in, float *out, int radius) {
    convolve_pixel(in, out, constant_filter, radius);
}

static void launch_constant(Job *job) {
    convolve_constant<<<tiles_of(job->in), dim3(TILE_WIDTH, TILE_HEIGHT)>>>(job->in, job->out,
                                                                            job->radius);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- shared
// Every use of a pixel still tests for the picture's edge. Here that is done once, as the block
// loads its tile. The tile is larger than the block, so some threads load several pixels.

typedef float Tile[TILE_HEIGHT + 2 * MOST_RADIUS][TILE_WIDTH + 2 * MOST_RADIUS];

static __device__ void convolve_tile(const Tile tile, Picture in, float *out, int radius) {
    const int x = blockIdx.x * TILE_WIDTH + threadIdx.x, y = blockIdx.y * TILE_HEIGHT + threadIdx.y;
    const int side = 2 * radius + 1;
    float sum = 0;
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            sum += constant_filter[row * side + column] *
                   tile[threadIdx.y + row][threadIdx.x + column];
    if (is_inside(in, x, y)) out[(size_t)y * in.width + x] = sum;
}

static __device__ __forceinline__ void load_with_halo(Tile tile, Picture in, int radius) {
    const int left = blockIdx.x * TILE_WIDTH - radius, top = blockIdx.y * TILE_HEIGHT - radius;
    for (int y = threadIdx.y; y < TILE_HEIGHT + 2 * radius; y += TILE_HEIGHT)
        for (int x = threadIdx.x; x < TILE_WIDTH + 2 * radius; x += TILE_WIDTH)
            tile[y][x] = pixel_at(in, left + x, top + y);
}

static __global__ void convolve_shared(Picture in, float *out, int radius) {
    __shared__ Tile tile;
    load_with_halo(tile, in, radius);
    __syncthreads();
    convolve_tile(tile, in, out, radius);
}

static void launch_shared(Job *job) {
    convolve_shared<<<tiles_of(job->in), dim3(TILE_WIDTH, TILE_HEIGHT)>>>(job->in, job->out,
                                                                          job->radius);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- no-corners: WRONG ON PURPOSE
// Threads near each edge load the halo beyond that edge. Nobody loads its four corners.

static __global__ void convolve_no_corners(Picture in, float *out, int radius) {
    __shared__ Tile tile;
    const int x = threadIdx.x, y = threadIdx.y, r = radius;
    const int column = blockIdx.x * TILE_WIDTH + x, row = blockIdx.y * TILE_HEIGHT + y;
    tile[y + r][x + r] = pixel_at(in, column, row);
    if (x < r) tile[y + r][x] = pixel_at(in, column - r, row);
    if (x >= TILE_WIDTH - r) tile[y + r][x + 2 * r] = pixel_at(in, column + r, row);
    if (y < r) tile[y][x + r] = pixel_at(in, column, row - r);
    if (y >= TILE_HEIGHT - r) tile[y + 2 * r][x + r] = pixel_at(in, column, row + r);
    __syncthreads();
    convolve_tile(tile, in, out, radius);
}

static void launch_no_corners(Job *job) {
    convolve_no_corners<<<tiles_of(job->in), dim3(TILE_WIDTH, TILE_HEIGHT)>>>(job->in, job->out,
                                                                              job->radius);
    HANDLE_ERROR(cudaGetLastError());
}
