// C = A B' in bfloat16, summed in floats: the steps that one warp's instructions allow.
// A is M x K and B is N x K, so each element of C is a row of A times a row of B.
#pragma once

#include <mma.h>

#include "common/demo.cuh"
#include "common/ptx/mma.cuh"

struct Sizes {
    int m, n, k;
    size_t pitch; // from one row of A or B to the next: k, padded with zeros to whole chunks
};

struct Job {
    const bf16 *a, *b;
    bf16 *c;
    Sizes sizes;
    Generation generation;
    int multiprocessors;
    size_t shared_bytes; // the most that a block can have
};

// ---- plain
// No tensor cores: matmul's `shared`, to measure the others against.

enum { SIDE = 16 };

static __device__ float element(const bf16 *matrix, int rows, Sizes s, int row, int column) {
    return row < rows && column < s.k ? __bfloat162float(matrix[row * s.pitch + column]) : 0;
}

static __global__ void product_plain(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
    __shared__ float a_tile[SIDE][SIDE + 1], b_tile[SIDE][SIDE + 1];
    const int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * SIDE, left = blockIdx.x * SIDE;
    float sum = 0;
    for (int first = 0; first < s.k; first += SIDE) {
        a_tile[y][x] = element(a, s.m, s, top + y, first + x);
        b_tile[y][x] = element(b, s.n, s, left + y, first + x);
        __syncthreads();
        for (int k = 0; k < SIDE; k++)
            sum += a_tile[y][k] * b_tile[x][k];
        __syncthreads();
    }
    if (top + y < s.m && left + x < s.n)
        c[(size_t)(top + y) * s.n + left + x] = __float2bfloat16(sum);
}

static void launch_plain(Job *job) {
    const Sizes s = job->sizes;
    const dim3 blocks(blocks_for(s.n, SIDE), blocks_for(s.m, SIDE));
    product_plain<<<blocks, dim3(SIDE, SIDE)>>>(job->a, job->b, job->c, s);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- wmma
// A warp multiplies 16 x 16 fragments in one call. Four warps each take a quarter of the block's
// square, and so use every fragment that they load four times.

namespace wmma = nvcuda::wmma;

enum { SQUARE = 128, QUARTER = 64, FRAGMENTS = QUARTER / SIDE, SLICE = 64, THREADS = 128 };

// A T4's tensor cores know only halves. Those hold a bfloat16 exactly from 2^-17 to 65,280.
#if __CUDA_ARCH__ >= 800
typedef bf16 Factor;
#else
typedef half Factor;
#endif

typedef Factor PaddedTile[SQUARE][SLICE + CHUNK]; // the padding moves each row to other banks

template <typename Value> struct __align__(16) Chunk {
    Value values[CHUNK];
};

static __device__ void fill(PaddedTile tile, const bf16 *corner, size_t pitch, int rows,
                            int columns) {
    for (int i = threadIdx.x * CHUNK; i < SQUARE * SLICE; i += THREADS * CHUNK) {
        const int row = i / SLICE, column = i % SLICE;
        Chunk<bf16> chunk = {};
        if (row < rows && column < columns)
            chunk = *reinterpret_cast<const Chunk<bf16> *>(&corner[row * pitch + column]);
        Chunk<Factor> factors;
        for (int j = 0; j < CHUNK; j++)
            factors.values[j] = Factor(__bfloat162float(chunk.values[j]));
        *reinterpret_cast<Chunk<Factor> *>(&tile[row][column]) = factors;
    }
}

static __global__ void __launch_bounds__(THREADS)
    product_wmma(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
    __shared__ __align__(32) PaddedTile a_tile, b_tile;
    __shared__ __align__(32) float results[THREADS / 32][SIDE * SIDE];
    const int top = blockIdx.y * SQUARE, left = blockIdx.x * SQUARE;
    const int warp = threadIdx.x / 32, y = warp / 2 * QUARTER, x = warp % 2 * QUARTER;
    wmma::fragment<wmma::matrix_a, SIDE, SIDE, SIDE, Factor, wmma::row_major> from_a;
    wmma::fragment<wmma::matrix_b, SIDE, SIDE, SIDE, Factor, wmma::col_major> from_b[FRAGMENTS];
    wmma::fragment<wmma::accumulator, SIDE, SIDE, SIDE, float> sums[FRAGMENTS][FRAGMENTS];
    for (int i = 0; i < FRAGMENTS * FRAGMENTS; i++)
        wmma::fill_fragment(sums[i / FRAGMENTS][i % FRAGMENTS], 0.0f);

    for (int first = 0; first < s.k; first += SLICE) {
        fill(a_tile, &a[top * s.pitch + first], s.pitch, s.m - top, s.k - first);
        fill(b_tile, &b[left * s.pitch + first], s.pitch, s.n - left, s.k - first);
        __syncthreads();
        for (int k = 0; k < SLICE; k += SIDE) {
            for (int j = 0; j < FRAGMENTS; j++)
                wmma::load_matrix_sync(from_b[j], &b_tile[x + j * SIDE][k], SLICE + CHUNK);
#pragma unroll
            for (int i = 0; i < FRAGMENTS; i++) {
                wmma::load_matrix_sync(from_a, &a_tile[y + i * SIDE][k], SLICE + CHUNK);
                for (int j = 0; j < FRAGMENTS; j++)
                    wmma::mma_sync(sums[i][j], from_a, from_b[j], sums[i][j]);
            }
        }
        __syncthreads();
    }

    // wmma does not say which lane holds which sum, so they leave through shared memory.
#pragma unroll
    for (int i = 0; i < FRAGMENTS * FRAGMENTS; i++) {
        wmma::store_matrix_sync(results[warp], sums[i / FRAGMENTS][i % FRAGMENTS], SIDE,
                                wmma::mem_row_major);
        __syncwarp();
        for (int e = lane_index(); e < SIDE * SIDE; e += 32) {
            const int row = top + y + i / FRAGMENTS * SIDE + e / SIDE;
            const int column = left + x + i % FRAGMENTS * SIDE + e % SIDE;
            if (row < s.m && column < s.n)
                c[(size_t)row * s.n + column] = __float2bfloat16(results[warp][e]);
        }
        __syncwarp();
    }
}

static void launch_wmma(Job *job) {
    const Sizes s = job->sizes;
    const dim3 blocks(blocks_for(s.n, SQUARE), blocks_for(s.m, SQUARE));
    product_wmma<<<blocks, THREADS>>>(job->a, job->b, job->c, s);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- mma
// Each warp still makes 64 x 64 sums, with the instructions that wmma hides. The tiles are swizzled
// and not padded, and two slices are on their way while a third is multiplied.

enum { SLICES = 3, STEPS = SLICE / SIDE };

// A block makes 128 rows of WIDTH columns, with WIDTH threads.
template <int WIDTH> struct Slice {
    Tile<SQUARE> a;
    Tile<WIDTH> b;
};

// A warp's fragments for 16 values of k.
struct Factors {
    Fragment a[FRAGMENTS], b[FRAGMENTS];
};

template <int WIDTH>
static __device__ __forceinline__ Factors load_factors(Slice<WIDTH> &slice, int y, int x, int k) {
    Factors factors;
#pragma unroll
    for (int i = 0; i < FRAGMENTS; i++) {
        factors.a[i] = load_a(slice.a, y + i * SIDE, k);
        factors.b[i] = load_b(slice.b, x + i * SIDE, k);
    }
    return factors;
}

static __device__ __forceinline__ void add_products(Sums<QUARTER> *sums, const Factors &factors) {
#pragma unroll
    for (int i = 0; i < FRAGMENTS; i++)
#pragma unroll
        for (int j = 0; j < FRAGMENTS; j++)
            multiply_add(sums[i], j * SIDE, factors.a[i], factors.b[j]);
}

template <int WIDTH>
static __global__ void __launch_bounds__(WIDTH)
    product_mma(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
    auto &slices = shared_memory<Slice<WIDTH>[SLICES]>();
    const int top = blockIdx.y * SQUARE, left = blockIdx.x * WIDTH, warp = threadIdx.x / 32;
    const int y = warp / (WIDTH / QUARTER) * QUARTER, x = warp % (WIDTH / QUARTER) * QUARTER;

    // A slice is fetched in four parts, one with each step, so that copies never crowd out
    // products.
    const auto fetch = [&](int turn, int part) {
        Slice<WIDTH> &slice = slices[turn % SLICES];
        const int first = turn * SLICE, rest = s.k - first;
        start_copy<WIDTH>(slice.a, &a[top * s.pitch + first], s.pitch, s.m - top, rest, part,
                          STEPS);
        start_copy<WIDTH>(slice.b, &b[left * s.pitch + first], s.pitch, s.n - left, rest, part,
                          STEPS);
        if (part == STEPS - 1) cp_async_commit();
    };
#pragma unroll
    for (int i = 0; i <= (SLICES - 1) * STEPS; i++)
        fetch(i / STEPS, i % STEPS);
    cp_async_wait<SLICES - 2>();
    __syncthreads();

    // The fragments, too, are loaded a step before they are used.
    Sums<QUARTER> sums[FRAGMENTS] = {};
    Factors next = load_factors(slices[0], y, x, 0);
    for (int turn = 0; turn * SLICE < s.k; turn++) {
#pragma unroll
        for (int step = 1; step <= STEPS; step++) {
            const Factors now = next;
            const int next_turn = turn + step / STEPS, next_step = step % STEPS;
            if (next_step == 0) {
                cp_async_wait<SLICES - 2>();
                __syncthreads(); // the next slice has come, and every warp has read all of this one
            }
            next = load_factors(slices[next_turn % SLICES], y, x, next_step * SIDE);
            fetch(next_turn + SLICES - 1, next_step);
            add_products(sums, now);
        }
    }
    cp_async_commit();
    cp_async_wait<0>(); // for the slices past the end, which are zeros

#pragma unroll
    for (int i = 0; i < FRAGMENTS; i++) {
        const int row = top + y + i * SIDE, column = left + x;
        store_sums(sums[i], &c[(size_t)row * s.n + column], s.n, s.m - row, s.n - column);
    }
}

template <int WIDTH> static void launch_mma_of(Job *job) {
    const Sizes s = job->sizes;
    const dim3 blocks(blocks_for(s.n, WIDTH), blocks_for(s.m, SQUARE));
    const size_t bytes = allow_shared_memory<Slice<WIDTH>[SLICES]>(product_mma<WIDTH>);
    product_mma<WIDTH><<<blocks, WIDTH, bytes>>>(job->a, job->b, job->c, s);
    HANDLE_ERROR(cudaGetLastError());
}

// A wider block fetches less for each product, but a GeForce lacks the shared memory for it.
static void launch_mma(Job *job) {
    const bool is_wide = job->sizes.n > 128 && job->shared_bytes >= SLICES * sizeof(Slice<256>);
    (is_wide ? launch_mma_of<256> : launch_mma_of<128>)(job);
}
