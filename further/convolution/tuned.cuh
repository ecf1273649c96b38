// The end of convolution's ladder. Advanced, and safe to skip.
#pragma once

#include "kernels.cuh"

// ---- unrolled
// `shared` spends most of its instructions on its loops. A template is compiled once for each
// RADIUS, so here the loops unroll, and each weight's address is known.

template <int RADIUS> static __global__ void convolve_unrolled(Picture in, float *out) {
    __shared__ Tile tile;
    load_with_halo(tile, in, RADIUS);
    __syncthreads();
    convolve_tile(tile, in, out, RADIUS);
}

static void launch_unrolled(Job *job) {
    void (*const by_radius[])(Picture, float *) = {
        convolve_unrolled<0>, convolve_unrolled<1>, convolve_unrolled<2>, convolve_unrolled<3>,
        convolve_unrolled<4>, convolve_unrolled<5>, convolve_unrolled<6>, convolve_unrolled<7>};
    by_radius[job->radius]<<<tiles_of(job->in), dim3(TILE_WIDTH, TILE_HEIGHT)>>>(job->in, job->out);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- patches
// `unrolled` makes one load for each multiply-add, and a multiprocessor can do four times as many
// of the second as of the first. Here a thread keeps a patch of sums, 4 wide, in registers. It
// loads a row of the tile once, as float4s, and uses it for every sum that it touches.

enum { PATCH_ROWS = 4, ACROSS = 32, DOWN = 8 }; // a block has ACROSS x DOWN patches
enum { BLOCK_WIDTH = 4 * ACROSS, BLOCK_HEIGHT = PATCH_ROWS * DOWN, THREADS = ACROSS * DOWN };

// Asking room for this many blocks limits a thread's registers. A Turing card holds only four.
#if __CUDA_ARCH__ == 750
enum { RESIDENT_BLOCKS = 4 };
#else
enum { RESIDENT_BLOCKS = 6 };
#endif

template <int RADIUS> struct Wide {
    enum {
        SIDE = 2 * RADIUS + 1,
        MARGIN = (RADIUS + 3) / 4 * 4, // the halo, widened so that rows stay aligned
        WIDTH = BLOCK_WIDTH + 2 * MARGIN,
        HEIGHT = BLOCK_HEIGHT + 2 * RADIUS,
    };
    alignas(16) float at[HEIGHT][WIDTH];
};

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

// Where rows are not aligned, the sums pass through the tile, so that their stores coalesce.
template <class Tile>
static __device__ void store_unaligned(const float sums[PATCH_ROWS][4], Tile &tile, Picture in,
                                       float *out) {
    __syncthreads();
    for (int row = 0; row < PATCH_ROWS; row++)
        ((float4 *)tile.at[threadIdx.y * PATCH_ROWS + row])[threadIdx.x] =
            *(const float4 *)sums[row];
    __syncthreads();
    for (int i = 0; i < 4 * PATCH_ROWS; i++) {
        const int column = i % 4 * ACROSS + threadIdx.x, row = threadIdx.y * PATCH_ROWS + i / 4;
        const int x = blockIdx.x * BLOCK_WIDTH + column, y = blockIdx.y * BLOCK_HEIGHT + row;
        if (x < in.width && y < in.height) out[(size_t)y * in.width + x] = tile.at[row][column];
    }
}

// The steps from here on differ only in how a block fetches its tile.
template <class Fetcher, int RADIUS>
static __global__ void __launch_bounds__(THREADS, RESIDENT_BLOCKS)
    convolve_patches(Picture in, float *out) {
    __shared__ Wide<RADIUS> tile;
    Fetcher::fetch(tile, in, blockIdx.x * BLOCK_WIDTH - tile.MARGIN,
                   blockIdx.y * BLOCK_HEIGHT - RADIUS);
    __syncthreads();

    alignas(16) float sums[PATCH_ROWS][4] = {};
    convolve_patch(sums, tile);
    if (in.width % 4 != 0) return store_unaligned(sums, tile, in, out);
    const int x = blockIdx.x * BLOCK_WIDTH + 4 * threadIdx.x,
              y = blockIdx.y * BLOCK_HEIGHT + threadIdx.y * PATCH_ROWS;
    for (int row = 0; row < PATCH_ROWS; row++)
        if (x < in.width && y + row < in.height)
            *(float4 *)&out[(size_t)(y + row) * in.width + x] = *(float4 *)sums[row];
}

template <class Fetcher> static void launch_patches(Job *job) {
    void (*const by_radius[])(Picture, float *) = {
        convolve_patches<Fetcher, 0>, convolve_patches<Fetcher, 1>, convolve_patches<Fetcher, 2>,
        convolve_patches<Fetcher, 3>, convolve_patches<Fetcher, 4>, convolve_patches<Fetcher, 5>,
        convolve_patches<Fetcher, 6>, convolve_patches<Fetcher, 7>};
    const dim3 grid(blocks_for(job->in.width, BLOCK_WIDTH),
                    blocks_for(job->in.height, BLOCK_HEIGHT));
    by_radius[job->radius]<<<grid, dim3(ACROSS, DOWN)>>>(job->in, job->out);
    HANDLE_ERROR(cudaGetLastError());
}

struct OneByOne {
    template <class Tile> static __device__ void fetch(Tile &tile, Picture in, int left, int top) {
        for (int y = threadIdx.y; y < Tile::HEIGHT; y += DOWN)
            for (int x = threadIdx.x; x < Tile::WIDTH; x += ACROSS)
                tile.at[y][x] = pixel_at(in, left + x, top + y);
    }
};

// ---- in-flight
// In that loop a thread waits for each pixel before it asks for the next. Here it asks for all of
// its pieces first. A Piece is a float or a float4, which lies all inside the picture or all
// outside.

template <class Piece, bool IS_AT_EDGE, class Tile>
static __device__ void fetch_tile(Tile &tile, Picture in, int left, int top) {
    const unsigned LENGTH = sizeof(Piece) == sizeof(float4) ? 4 : 1, IN_ROW = Tile::WIDTH / LENGTH,
                   PIECES = IN_ROW * Tile::HEIGHT, EACH = (PIECES + THREADS - 1) / THREADS;
    const unsigned thread = threadIdx.y * ACROSS + threadIdx.x;
    const float *corner = in.pixels + ((ptrdiff_t)top * in.width + left);
    Piece pieces[EACH] = {};
    for (unsigned k = 0; k < EACH; k++) {
        const unsigned i = k * THREADS + thread, x = i % IN_ROW * LENGTH, y = i / IN_ROW;
        if ((k + 1 < EACH || i < PIECES) &&
            (!IS_AT_EDGE || is_inside(in, left + (int)x, top + (int)y)))
            pieces[k] = *(const Piece *)&corner[y * in.width + x];
    }
    for (unsigned k = 0; k < EACH; k++)
        if (k + 1 < EACH || k * THREADS + thread < PIECES)
            ((Piece *)tile.at)[k * THREADS + thread] = pieces[k];
}

struct AllAtOnce {
    template <class Tile> static __device__ void fetch(Tile &tile, Picture in, int left, int top) {
        fetch_tile<float, true>(tile, in, left, top);
    }
};

// ---- tuned
// Fetching now takes a good part of the instructions. A float4 needs a quarter as many, and a tile
// that lies inside the picture needs no tests.

struct FourAtATime {
    template <class Tile> static __device__ void fetch(Tile &tile, Picture in, int left, int top) {
        if (in.width % 4 != 0)
            fetch_tile<float, true>(tile, in, left, top);
        else if (is_inside(in, left, top) && is_inside(in, left + tile.WIDTH, top + tile.HEIGHT))
            fetch_tile<float4, false>(tile, in, left, top);
        else
            fetch_tile<float4, true>(tile, in, left, top);
    }
};

static void launch_tuned(Job *job) {
    launch_patches<FourAtATime>(job);
}
