// The end of heat's ladder. Advanced, and safe to skip.
#pragma once

#include "kernels.cuh"

// ---- tuned
// So far each step reads and writes the whole plate, and so cannot beat a copy of it. Here a block
// keeps its tile for HALO steps. Each step spoils one more ring at the tile's edge, where the
// neighbours are missing. So the tiles overlap, and only the middle of each is stored.
//
// The tile lives in registers: 4 x 8 cells in each thread, and 128 x 8 in each warp. Shuffles bring
// the neighbours to left and right, and only a warp's top and bottom rows go through shared memory.

enum { HALO = 8, ROWS = 8, WARPS = 16, TILE_WIDTH = 4 * 32, TILE_HEIGHT = WARPS * ROWS };
enum { KEPT_WIDTH = TILE_WIDTH - 2 * HALO, KEPT_HEIGHT = TILE_HEIGHT - 2 * HALO };

struct __align__(16) Four {
    float cells[4];
};

struct Patch {
    Four rows[ROWS];
    unsigned fixed; // a bit for each cell
};

// x is a multiple of 4, so 16-byte accesses will do if the width is one too.
static __device__ bool is_plain(Plate plate, int x, int y) {
    return plate.width % 4 == 0 && is_inside(plate, x, y) && y + ROWS <= plate.height;
}

static __device__ void load_patch(Patch *patch, const float *grid, Plate plate, int x, int y) {
    patch->fixed = 0;
    if (is_plain(plate, x, y)) {
        for (int row = 0; row < ROWS; row++) {
            patch->rows[row] = *(const Four *)&grid[cell_at(plate, x, y + row)];
            const uchar4 is = *(const uchar4 *)&plate.is_fixed[cell_at(plate, x, y + row)];
            patch->fixed |= (unsigned)(is.x | is.y << 1 | is.z << 2 | is.w << 3) << 4 * row;
        }
        return;
    }
#pragma unroll
    for (int i = 0; i < 4 * ROWS; i++) {
        const int own_x = x + i % 4, own_y = y + i / 4;
        patch->rows[i / 4].cells[i % 4] = temperature(grid, plate, own_x, own_y);
        if (!is_inside(plate, own_x, own_y) || plate.is_fixed[cell_at(plate, own_x, own_y)])
            patch->fixed |= 1u << i;
    }
}

static __device__ void store_patch(const Patch *patch, float *grid, Plate plate, int x, int y) {
    if (is_plain(plate, x, y)) {
        for (int row = 0; row < ROWS; row++)
            *(Four *)&grid[cell_at(plate, x, y + row)] = patch->rows[row];
        return;
    }
#pragma unroll
    for (int i = 0; i < 4 * ROWS; i++)
        if (is_inside(plate, x + i % 4, y + i / 4))
            grid[cell_at(plate, x + i % 4, y + i / 4)] = patch->rows[i / 4].cells[i % 4];
}

static __device__ void relax_patch(Patch *patch, Four below, Four past_the_top) {
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        const Four own = patch->rows[row],
                   above = row + 1 < ROWS ? patch->rows[row + 1] : past_the_top;
        const float wide[6] = {__shfl_up_sync(0xFFFFFFFF, own.cells[3], 1),
                               own.cells[0],
                               own.cells[1],
                               own.cells[2],
                               own.cells[3],
                               __shfl_down_sync(0xFFFFFFFF, own.cells[0], 1)};
        for (int i = 0; i < 4; i++)
            if (!(patch->fixed & 1u << (4 * row + i)))
                patch->rows[row].cells[i] =
                    relaxed(wide[i + 1], wide[i], wide[i + 2], below.cells[i], above.cells[i]);
        below = own;
    }
}

static __global__ void __launch_bounds__(32 * WARPS, 2)
    heat_tuned(const float *__restrict__ before, float *after, Plate plate) {
    __shared__ Four bottoms[2][WARPS][32], tops[2][WARPS][32]; // two sets save a second barrier
    const int lane = threadIdx.x, warp = threadIdx.y;
    const int x = (int)blockIdx.x * KEPT_WIDTH - HALO + 4 * lane,
              y = (int)blockIdx.y * KEPT_HEIGHT - HALO + ROWS * warp;
    Patch patch;
    load_patch(&patch, before, plate, x, y);
#pragma unroll 2
    for (int step = 0; step < HALO; step++) {
        bottoms[step % 2][warp][lane] = patch.rows[0];
        tops[step % 2][warp][lane] = patch.rows[ROWS - 1];
        __syncthreads();
        relax_patch(&patch, tops[step % 2][max(warp - 1, 0)][lane],
                    bottoms[step % 2][min(warp + 1, WARPS - 1)][lane]);
    }
    const bool is_halo =
        warp == 0 || warp == WARPS - 1 || 4 * lane < HALO || 4 * lane >= HALO + KEPT_WIDTH;
    if (!is_halo) store_patch(&patch, after, plate, x, y);
}

static void launch_tuned(Job *job) {
    const dim3 grid(blocks_for(job->plate.width, KEPT_WIDTH),
                    blocks_for(job->plate.height, KEPT_HEIGHT));
    for (int i = 0; i < STEPS / HALO; i++)
        heat_tuned<<<grid, dim3(32, WARPS)>>>(job->grids[i % 2], job->grids[1 - i % 2], job->plate);
    HANDLE_ERROR(cudaGetLastError());
}
