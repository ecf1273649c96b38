// The steps for sm_80 and later, with the instructions that wmma hides.
#pragma once

#include "kernels.cuh"

namespace gemm {

// ---- ldmatrix
// wmma's fragments are opaque, so its sums had to leave through shared memory. With mma.sync we
// know which lane holds what, and one ldmatrix loads a whole fragment.

struct WarpTile {
    int y, x; // its corner in the block tile
};

static __device__ WarpTile warp_tile(int columns) {
    const int warp = threadIdx.x / 32;
    return {warp / (columns / WM) * WM, warp % (columns / WM) * WM};
}

// A warp's fragments for 16 values of k.
struct Factors {
    Fragment a[FRAGMENTS], b[FRAGMENTS];
};

template <typename Tiles>
static __device__ __forceinline__ Factors load_factors(Tiles &tiles, WarpTile own, int k) {
    Factors factors;
#pragma unroll
    for (int i = 0; i < FRAGMENTS; i++) {
        factors.a[i] = load_a(tiles.a, own.y + i * SIDE, k);
        factors.b[i] = load_b(tiles.b, own.x + i * SIDE, k);
    }
    return factors;
}

static __device__ __forceinline__ void add_products(Sums<WM> *sums, const Factors &factors) {
#pragma unroll
    for (int i = 0; i < FRAGMENTS; i++)
#pragma unroll
        for (int j = 0; j < FRAGMENTS; j++)
            multiply_add(sums[i], j * SIDE, factors.a[i], factors.b[j]);
}

template <typename Tiles>
static __device__ __forceinline__ void multiply_tiles(Sums<WM> *sums, Tiles &tiles, WarpTile own) {
#pragma unroll
    for (int k = 0; k < BK; k += SIDE)
        add_products(sums, load_factors(tiles, own, k));
}

static __device__ __forceinline__ void epilogue(const Sums<WM> *sums, bf16 *c, Sizes s, int top,
                                                int left) {
#pragma unroll
    for (int i = 0; i < FRAGMENTS; i++) {
        const int row = top + i * SIDE;
        store_sums(sums[i], &c[(size_t)row * s.n + left], s.n, s.m - row, s.n - left);
    }
}

struct __align__(16) PaddedRows {
    bf16 rows[BM][BK + CHUNK];

    __device__ bf16 *at(int row, int column) {
        return &rows[row][column];
    }
};

template <typename AnyTile>
static __device__ void copy_tile(AnyTile &tile, const bf16 *corner, size_t pitch, int rows,
                                 int columns) {
    const int ACROSS = BK / CHUNK, DOWN = THREADS / ACROSS;
    const int top = threadIdx.x / ACROSS, column = threadIdx.x % ACROSS * CHUNK;
    const bf16 *from = &corner[top * pitch + column];
    uint4 chunks[BM / DOWN] = {}; // all the loads start before the first is needed
#pragma unroll
    for (int i = 0; i < BM / DOWN; i++, from += DOWN * pitch)
        if (top + i * DOWN < rows && column < columns)
            chunks[i] = *reinterpret_cast<const uint4 *>(from);
#pragma unroll
    for (int i = 0; i < BM / DOWN; i++)
        *reinterpret_cast<uint4 *>(tile.at(top + i * DOWN, column)) = chunks[i];
}

template <typename AnyTile>
static __global__ void __launch_bounds__(THREADS)
    gemm_ldmatrix(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
    __shared__ struct { AnyTile a, b; } tiles;
    const int top = blockIdx.y * BM, left = blockIdx.x * BN;
    const WarpTile own = warp_tile(BN);
    Sums<WM> sums[FRAGMENTS] = {};
    for (int first = 0; first < s.k; first += BK) {
        copy_tile(tiles.a, &a[top * s.pitch + first], s.pitch, s.m - top, s.k - first);
        copy_tile(tiles.b, &b[left * s.pitch + first], s.pitch, s.n - left, s.k - first);
        __syncthreads();
        multiply_tiles(sums, tiles, own);
        __syncthreads();
    }
    epilogue(sums, c, s, top + own.y, left + own.x);
}

static dim3 block_tiles_of(Sizes s, int columns) {
    return dim3(blocks_for(s.n, columns), blocks_for(s.m, BM));
}

static void launch_ldmatrix(Job *job) {
    gemm_ldmatrix<PaddedRows>
        <<<block_tiles_of(job->sizes, BN), THREADS>>>(job->a, job->b, job->c, job->sizes);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- swizzled
// Padding spreads a column over the banks, but wastes shared memory, and TMA cannot write it. Tile,
// in common/ptx/tile.cuh, differs only in its at(), which shuffles the pieces of each row instead.

static void launch_swizzled(Job *job) {
    gemm_ldmatrix<Tile<BM>>
        <<<block_tiles_of(job->sizes, BN), THREADS>>>(job->a, job->b, job->c, job->sizes);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- multistage
// The tensor cores still stand idle while a block fetches. cp.async copies in the background, so
// two stages can be on their way while a third is multiplied.

enum { STAGES = 3 };

template <int COLUMNS> struct Stage {
    Tile<BM> a;
    Tile<COLUMNS> b;
};

static __global__ void __launch_bounds__(THREADS)
    gemm_multistage(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
    auto &stages = shared_memory<Stage<BN>[STAGES]>();
    const int top = blockIdx.y * BM, left = blockIdx.x * BN;
    const WarpTile own = warp_tile(BN);
    Sums<WM> sums[FRAGMENTS] = {};
    for (int turn = 1 - STAGES; turn * BK < s.k; turn++) { // the first turns only fetch
        cp_async_wait<STAGES - 2>();
        __syncthreads(); // this turn's stage has come, and every warp has read all of the last one
        const int first = (turn + STAGES - 1) * BK;
        Stage<BN> &ahead = stages[(turn + STAGES - 1) % STAGES];
        start_copy<THREADS>(ahead.a, &a[top * s.pitch + first], s.pitch, s.m - top, s.k - first);
        start_copy<THREADS>(ahead.b, &b[left * s.pitch + first], s.pitch, s.n - left, s.k - first);
        cp_async_commit();
        if (turn >= 0) multiply_tiles(sums, stages[turn % STAGES], own);
    }
    cp_async_wait<0>(); // for the stages past the end, which are zeros
    epilogue(sums, c, s, top + own.y, left + own.x);
}

static void launch_multistage(Job *job) {
    const size_t bytes = allow_shared_memory<Stage<BN>[STAGES]>(gemm_multistage);
    gemm_multistage<<<block_tiles_of(job->sizes, BN), THREADS, bytes>>>(job->a, job->b, job->c,
                                                                        job->sizes);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- interleaved
// A turn of `multistage` starts with a burst of copies and a wait for fragments. Here both are
// spread among the products. A block makes BM x COLUMNS sums, with COLUMNS threads.

enum { STEPS = BK / SIDE };

template <int COLUMNS>
static __global__ void __launch_bounds__(COLUMNS)
    gemm_interleaved(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
    auto &stages = shared_memory<Stage<COLUMNS>[STAGES]>();
    const int top = blockIdx.y * BM, left = blockIdx.x * COLUMNS;
    const WarpTile own = warp_tile(COLUMNS);

    // A stage is fetched in four parts, one with each step, so that copies never crowd out
    // products. This is a lambda: a small function that can use the variables around it.
    const auto fetch = [&](int turn, int part) {
        Stage<COLUMNS> &stage = stages[turn % STAGES];
        const int first = turn * BK, rest = s.k - first;
        start_copy<COLUMNS>(stage.a, &a[top * s.pitch + first], s.pitch, s.m - top, rest, part,
                            STEPS);
        start_copy<COLUMNS>(stage.b, &b[left * s.pitch + first], s.pitch, s.n - left, rest, part,
                            STEPS);
        if (part == STEPS - 1) cp_async_commit();
    };
#pragma unroll
    for (int i = 0; i <= (STAGES - 1) * STEPS; i++)
        fetch(i / STEPS, i % STEPS);
    cp_async_wait<STAGES - 2>();
    __syncthreads();

    // The fragments, too, are loaded a step before they are used.
    Sums<WM> sums[FRAGMENTS] = {};
    Factors next = load_factors(stages[0], own, 0);
    for (int turn = 0; turn * BK < s.k; turn++) {
#pragma unroll
        for (int step = 1; step <= STEPS; step++) {
            const Factors now = next;
            const int next_turn = turn + step / STEPS, next_step = step % STEPS;
            if (next_step == 0) {
                cp_async_wait<STAGES - 2>();
                __syncthreads(); // the next stage has come, and every warp has read all of this one
            }
            next = load_factors(stages[next_turn % STAGES], own, next_step * SIDE);
            fetch(next_turn + STAGES - 1, next_step);
            add_products(sums, now);
        }
    }
    cp_async_commit();
    cp_async_wait<0>(); // for the stages past the end, which are zeros

    epilogue(sums, c, s, top + own.y, left + own.x);
}

template <int COLUMNS> static void launch_interleaved_with(Job *job) {
    const Sizes s = job->sizes;
    const size_t bytes = allow_shared_memory<Stage<COLUMNS>[STAGES]>(gemm_interleaved<COLUMNS>);
    gemm_interleaved<COLUMNS>
        <<<block_tiles_of(s, COLUMNS), COLUMNS, bytes>>>(job->a, job->b, job->c, s);
    HANDLE_ERROR(cudaGetLastError());
}

static void launch_interleaved(Job *job) {
    launch_interleaved_with<BN>(job);
}

// ---- mma
// A wider block tile fetches less for each product, but a GeForce lacks the shared memory for it.

static void launch_mma(Job *job) {
    const bool is_wide = job->sizes.n > BN && job->shared_bytes >= STAGES * sizeof(Stage<2 * BN>);
    (is_wide ? launch_interleaved_with<2 * BN> : launch_interleaved_with<BN>)(job);
}

} // namespace gemm
