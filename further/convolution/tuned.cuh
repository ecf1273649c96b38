// The end of convolution's ladder. Advanced, and safe to skip.
#pragma once

#include <cuda_pipeline.h>

#include "kernels.cuh"

// ---- tuned
// `shared` makes one load for each multiply-add, and a multiprocessor can do four times as many of
// the second as of the first.
// - A thread keeps a patch of sums, 4 wide, in registers. It loads a row of the tile once, as
//   float4s, and uses it for every sum that it touches.
// - The radius is fixed when it is compiled. So the loops unroll, and each weight's address is
// known.

enum { STRIP = 4 * 32, PATCH_ROWS = 4, PATCHES = 8 }; // a warp's patches side by side make a strip

template <int RADIUS> struct Wide {
    enum {
        SIDE = 2 * RADIUS + 1,
        MARGIN = (RADIUS + 3) / 4 * 4, // the halo, widened so that rows stay aligned
        WIDTH = STRIP + 2 * MARGIN,
        HEIGHT = PATCHES * PATCH_ROWS + 2 * RADIUS,
    };
    alignas(16) float at[HEIGHT][WIDTH];
};

// It copies COUNT pixels at a time, which must lie all inside the picture or all outside.
template <int COUNT, class Tile>
static __device__ void fetch_tile(Tile &tile, Picture in, int left, int top) {
    for (int y = threadIdx.y; y < Tile::HEIGHT; y += PATCHES) {
        for (int x = COUNT * threadIdx.x; x < Tile::WIDTH; x += COUNT * 32) {
            if (is_inside(in, left + x, top + y))
                __pipeline_memcpy_async(&tile.at[y][x],
                                        &in.pixels[(size_t)(top + y) * in.width + left + x],
                                        COUNT * sizeof(float));
            else
                for (int i = 0; i < COUNT; i++)
                    tile.at[y][x + i] = 0;
        }
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
}

template <int RADIUS>
static __device__ void convolve_patch(float sums[PATCH_ROWS][4], const Wide<RADIUS> &tile) {
    const int SIDE = Wide<RADIUS>::SIDE, MARGIN = Wide<RADIUS>::MARGIN;
#pragma unroll
    for (int y = 0; y < PATCH_ROWS + 2 * RADIUS; y++) {
        alignas(16) float values[4 + 2 * MARGIN];
        const float4 *source = (const float4 *)tile.at[threadIdx.y * PATCH_ROWS + y] + threadIdx.x;
        for (int i = 0; i < 1 + MARGIN / 2; i++)
            ((float4 *)values)[i] = source[i];
#pragma unroll
        for (int patch_row = 0; patch_row < PATCH_ROWS; patch_row++) {
            const int row = y - patch_row; // of the filter
            if (row < 0 || row >= SIDE) continue;
#pragma unroll
            for (int column = 0; column < SIDE; column++) {
                const float weight = constant_filter[row * SIDE + column];
                for (int x = 0; x < 4; x++)
                    sums[patch_row][x] += weight * values[MARGIN - RADIUS + column + x];
            }
        }
    }
}

template <int RADIUS>
static __global__ void __launch_bounds__(32 * PATCHES) convolve_tuned(Picture in, float *out) {
    __shared__ Wide<RADIUS> tile;
    const int left = blockIdx.x * STRIP, top = blockIdx.y * PATCHES * PATCH_ROWS;
    const bool is_aligned = in.width % 4 == 0;
    if (is_aligned)
        fetch_tile<4>(tile, in, left - tile.MARGIN, top - RADIUS);
    else
        fetch_tile<1>(tile, in, left - tile.MARGIN, top - RADIUS);
    __syncthreads();

    alignas(16) float sums[PATCH_ROWS][4] = {};
    convolve_patch(sums, tile);

    if (!is_aligned) __syncthreads(); // the tile is about to hold the sums
#pragma unroll
    for (int row = 0; row < PATCH_ROWS; row++) {
        const int x = left + 4 * threadIdx.x, y = top + threadIdx.y * PATCH_ROWS + row;
        float *out_row = out + (size_t)y * in.width;
        if (is_aligned) {
            if (is_inside(in, x, y)) *(float4 *)&out_row[x] = *(float4 *)sums[row];
            continue;
        }
        // Single floats are stored coalesced only if neighbouring lanes have neighbouring ones.
        float *staged = tile.at[threadIdx.y * PATCH_ROWS + row];
        ((float4 *)staged)[threadIdx.x] = *(float4 *)sums[row];
        __syncwarp();
        for (int i = threadIdx.x; i < STRIP; i += 32)
            if (is_inside(in, left + i, y)) out_row[left + i] = staged[i];
    }
}

static void launch_tuned(Job *job) {
    void (*const by_radius[])(Picture, float *) = {
        convolve_tuned<0>, convolve_tuned<1>, convolve_tuned<2>, convolve_tuned<3>,
        convolve_tuned<4>, convolve_tuned<5>, convolve_tuned<6>, convolve_tuned<7>};
    const dim3 grid(blocks_for(job->in.width, STRIP),
                    blocks_for(job->in.height, (size_t)PATCHES * PATCH_ROWS));
    by_radius[job->radius]<<<grid, dim3(32, PATCHES)>>>(job->in, job->out);
    HANDLE_ERROR(cudaGetLastError());
}
