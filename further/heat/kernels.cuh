// The steps of a stencil: each cell's next value comes from its own and its four neighbours'.
//
//   global   two buffers that take turns
//   texture  the same, read through a texture
//   shared   a tile, with a halo of its neighbours
//   tuned    eight steps in one pass over memory
//
//   ladder heat
#pragma once

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem
// A fixed cell is a source, and keeps its temperature. All around the plate it is 0.

enum { STEPS = 16 }; // in each launch_ function, which leaves its result in grids[0]

struct Plate {
    const unsigned char *is_fixed; // on the device
    int width, height;
};

struct Job {
    float *grids[2]; // on the device
    Plate plate;
    cudaTextureObject_t textures[2]; // of the same two
};

static __device__ float relaxed(float own, float left, float right, float below, float above) {
    return own + 0.2f * (left + right + below + above - 4 * own);
}

static __device__ bool is_inside(Plate plate, int x, int y) {
    return x >= 0 && x < plate.width && y >= 0 && y < plate.height;
}

// x and y each fit an int, but a large plate has more cells than an int can count.
static __host__ __device__ size_t cell_at(Plate plate, int x, int y) {
    return (size_t)y * plate.width + x;
}

static __device__ float temperature(const float *grid, Plate plate, int x, int y) {
    return is_inside(plate, x, y) ? grid[cell_at(plate, x, y)] : 0;
}

enum { BLOCK_WIDTH = 32, BLOCK_HEIGHT = 8 };
static const dim3 block_shape(BLOCK_WIDTH, BLOCK_HEIGHT);

static dim3 blocks_over(Plate plate) {
    return dim3(blocks_for(plate.width, BLOCK_WIDTH), blocks_for(plate.height, BLOCK_HEIGHT));
}

// ---- global
// Blocks cannot wait for each other, so the end of a launch is the barrier between two steps.

static __global__ void heat_global(const float *before, float *after, Plate plate) {
    const int x = blockIdx.x * BLOCK_WIDTH + threadIdx.x,
              y = blockIdx.y * BLOCK_HEIGHT + threadIdx.y;
    if (!is_inside(plate, x, y)) return;
    const size_t i = cell_at(plate, x, y);
    const float next = relaxed(
        before[i], temperature(before, plate, x - 1, y), temperature(before, plate, x + 1, y),
        temperature(before, plate, x, y - 1), temperature(before, plate, x, y + 1));
    after[i] = plate.is_fixed[i] ? before[i] : next;
}

static void launch_global(Job *job) {
    for (int i = 0; i < STEPS; i++)
        heat_global<<<blocks_over(job->plate), block_shape>>>(job->grids[i % 2],
                                                              job->grids[1 - i % 2], job->plate);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- texture
// `global` reads each cell five times. A texture's reads are cached, and give 0 past either end.
// In the books' day that was the only cache. Now plain loads go through the same one.

static __global__ void heat_texture(cudaTextureObject_t before, float *after, Plate plate) {
    const int x = blockIdx.x * BLOCK_WIDTH + threadIdx.x,
              y = blockIdx.y * BLOCK_HEIGHT + threadIdx.y;
    if (!is_inside(plate, x, y)) return;
    const int i = y * plate.width + x; // a texture is small enough
    const float own = tex1Dfetch<float>(before, i);
    const float next = relaxed(own, tex1Dfetch<float>(before, x > 0 ? i - 1 : -1),
                               tex1Dfetch<float>(before, x < plate.width - 1 ? i + 1 : -1),
                               tex1Dfetch<float>(before, i - plate.width),
                               tex1Dfetch<float>(before, i + plate.width));
    after[i] = plate.is_fixed[i] ? own : next;
}

static void launch_texture(Job *job) {
    for (int i = 0; i < STEPS; i++)
        heat_texture<<<blocks_over(job->plate), block_shape>>>(job->textures[i % 2],
                                                               job->grids[1 - i % 2], job->plate);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- shared
// A block loads its tile once, with a halo: the ring of cells around it that its edge needs.
// That saves requests, but the cache had already saved the bytes.

static __global__ void heat_shared(const float *before, float *after, Plate plate) {
    __shared__ float tile[BLOCK_HEIGHT + 2][BLOCK_WIDTH + 2];
    const int x = blockIdx.x * BLOCK_WIDTH + threadIdx.x,
              y = blockIdx.y * BLOCK_HEIGHT + threadIdx.y;
    const int column = threadIdx.x + 1, row = threadIdx.y + 1;
    const int across = column == 1 ? -1 : column == BLOCK_WIDTH,
              up = row == 1 ? -1 : row == BLOCK_HEIGHT;
    tile[row][column] = temperature(before, plate, x, y);
    if (across) tile[row][column + across] = temperature(before, plate, x + across, y);
    if (up) tile[row + up][column] = temperature(before, plate, x, y + up);
    __syncthreads();

    if (!is_inside(plate, x, y)) return;
    const float own = tile[row][column];
    const float next = relaxed(own, tile[row][column - 1], tile[row][column + 1],
                               tile[row - 1][column], tile[row + 1][column]);
    after[cell_at(plate, x, y)] = plate.is_fixed[cell_at(plate, x, y)] ? own : next;
}

static void launch_shared(Job *job) {
    for (int i = 0; i < STEPS; i++)
        heat_shared<<<blocks_over(job->plate), block_shape>>>(job->grids[i % 2],
                                                              job->grids[1 - i % 2], job->plate);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- in-place: WRONG ON PURPOSE
// With one buffer, a thread may read a neighbour that has already moved on.

static void launch_in_place(Job *job) {
    for (int i = 0; i < STEPS; i++)
        heat_global<<<blocks_over(job->plate), block_shape>>>(job->grids[0], job->grids[0],
                                                              job->plate);
    HANDLE_ERROR(cudaGetLastError());
}
