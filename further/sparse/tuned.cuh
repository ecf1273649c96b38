// The end of sparse's ladder. Advanced, and safe to skip.
#pragma once

#include "kernels.cuh"

// ---- tuned
// In `lanes` one long row keeps eight lanes busy while the rest of the GPU has finished. Here the
// entries are cut into equal tiles. A block multiplies its tile's entries without regard to rows,
// and then adds the products up, row by row, from shared memory.
//
//   entries   a a a b b b b b | b b b b b b b b | b b c d d d e e
//   tile            0                 1                 2          row b is added up by all three

enum { TILE_THREADS = 256, EACH = 8, TILE = EACH * TILE_THREADS, LONG_ROW = 64 };

// The row that holds this entry, by binary search.
static __device__ unsigned row_of_entry(Matrix a, unsigned entry) {
    unsigned low = 0, high = a.rows;
    while (high - low > 1) {
        const unsigned middle = low + (high - low) / 2;
        if (a.starts[middle] <= entry)
            low = middle;
        else
            high = middle;
    }
    return low;
}

// Tile t has the rows from borders[t] to borders[t + 1]. Those two it may share with its
// neighbours, so they start at zero, and are added to.
static __global__ void find_borders(Matrix a, unsigned tiles, unsigned *borders, float *y) {
    const unsigned tile = blockIdx.x * THREADS + threadIdx.x;
    if (tile > tiles) return;
    const unsigned row = tile == 0 ? 0 : tile == tiles ? a.rows - 1 : row_of_entry(a, tile * TILE);
    borders[tile] = row;
    atomicExch(&y[row], 0); // a long row is several threads' border
}

// With a gap after every 32 products, lanes that walk rows of 32 use different banks.
static __device__ unsigned padded(unsigned i) {
    return i + i / WARP;
}

// The whole warp calls this. A lane adds up its own row if that is short, and all help with the
// rest.
static __device__ float sum_of_row(const float *products, unsigned begin, unsigned end) {
    const unsigned lane = threadIdx.x % WARP;
    const bool is_long = end - begin > LONG_ROW;
    float sum = 0;
    if (!is_long)
        for (unsigned i = begin; i < end; i++)
            sum += products[padded(i)];
    for (unsigned waiting = __ballot_sync(0xFFFFFFFF, is_long); waiting; waiting &= waiting - 1) {
        const unsigned owner = __ffs(waiting) - 1, last = __shfl_sync(0xFFFFFFFF, end, owner);
        float part = 0;
        for (unsigned i = __shfl_sync(0xFFFFFFFF, begin, owner) + lane; i < last; i += WARP)
            part += products[padded(i)];
        for (int gap = WARP / 2; gap > 0; gap /= 2)
            part += __shfl_xor_sync(0xFFFFFFFF, part, gap);
        if (lane == owner) sum = part;
    }
    return sum;
}

static __global__ void __launch_bounds__(TILE_THREADS)
    multiply_tuned(Matrix a, const float *__restrict__ x, float *y, const unsigned *borders) {
    __shared__ float products[TILE + TILE / WARP];
    const unsigned first = blockIdx.x * TILE, count = min(a.entries - first, (unsigned)TILE);
    const unsigned first_row = borders[blockIdx.x], last_row = borders[blockIdx.x + 1];

    // The matrix is read only once. __ldcs says so, and the caches then keep x in its place.
    unsigned columns[EACH];
    float values[EACH];
    for (int j = 0; j < EACH; j++) {
        const unsigned i = j * TILE_THREADS + threadIdx.x;
        columns[j] = i < count ? __ldcs(&a.columns[first + i]) : 0;
        values[j] = i < count ? __ldcs(&a.values[first + i]) : 0;
    }
    for (int j = 0; j < EACH; j++)
        products[padded(j * TILE_THREADS + threadIdx.x)] = values[j] * x[columns[j]];
    __syncthreads();

    const unsigned lane = threadIdx.x % WARP;
    for (unsigned row = first_row + threadIdx.x; row - lane <= last_row; row += TILE_THREADS) {
        const bool has_row = row <= last_row;
        const unsigned begin = has_row ? max(a.starts[row], first) - first : 0,
                       end = has_row ? min(a.starts[row + 1] - first, count) : 0;
        const float sum = sum_of_row(products, begin, end);
        if (row == first_row || row == last_row)
            atomicAdd(&y[row], sum);
        else if (has_row)
            y[row] = sum;
    }
}

static void launch_tuned(Job *job) {
    const unsigned tiles = max(blocks_for(job->a.entries, TILE), 1u);
    find_borders<<<blocks_for(tiles + 1, THREADS), THREADS>>>(job->a, tiles, job->scratch, job->y);
    multiply_tuned<<<tiles, TILE_THREADS>>>(job->a, job->x, job->y, job->scratch);
    HANDLE_ERROR(cudaGetLastError());
}
