// The GEMM C = A B' in bfloat16, summed in floats: the steps for any GPU.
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

static __global__ void gemm_plain(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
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
    gemm_plain<<<blocks, dim3(SIDE, SIDE)>>>(job->a, job->b, job->c, s);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- wmma
// A warp multiplies 16 x 16 fragments in one call. It has a warp tile of 4 x 4 of them, and so uses
// every fragment that it loads four times.

namespace wmma = nvcuda::wmma;

// In a namespace, these short names stay free for your own kernel.
namespace gemm {

// The block tile is BM x BN, and goes along k in turns of BK. Each warp tile is WM x WM.
enum { BM = 128, BN = 128, BK = 64, WM = 64, FRAGMENTS = WM / SIDE, THREADS = 128 };

// A T4's tensor cores know only halves. Those hold a bfloat16 exactly from 2^-17 to 65,280.
#if __CUDA_ARCH__ >= 800
typedef bf16 Factor;
#else
typedef half Factor;
#endif

typedef Factor PaddedTile[BM][BK + CHUNK]; // the padding moves each row to other banks

// A template is written once for many types. Chunk<bf16> is this struct with bf16 for Value.
template <typename Value> struct __align__(16) Chunk {
    Value values[CHUNK];
};

static __device__ void fill(PaddedTile tile, const bf16 *corner, size_t pitch, int rows,
                            int columns) {
    for (int i = threadIdx.x * CHUNK; i < BM * BK; i += THREADS * CHUNK) {
        const int row = i / BK, column = i % BK;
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
    gemm_wmma(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
    __shared__ __align__(32) PaddedTile a_tile, b_tile;
    __shared__ __align__(32) float results[THREADS / 32][SIDE * SIDE];
    const int top = blockIdx.y * BM, left = blockIdx.x * BN;
    const int warp = threadIdx.x / 32, y = warp / 2 * WM, x = warp % 2 * WM;
    wmma::fragment<wmma::matrix_a, SIDE, SIDE, SIDE, Factor, wmma::row_major> from_a;
    wmma::fragment<wmma::matrix_b, SIDE, SIDE, SIDE, Factor, wmma::col_major> from_b[FRAGMENTS];
    wmma::fragment<wmma::accumulator, SIDE, SIDE, SIDE, float> sums[FRAGMENTS][FRAGMENTS];
    for (int i = 0; i < FRAGMENTS * FRAGMENTS; i++)
        wmma::fill_fragment(sums[i / FRAGMENTS][i % FRAGMENTS], 0.0f);

    for (int first = 0; first < s.k; first += BK) {
        fill(a_tile, &a[top * s.pitch + first], s.pitch, s.m - top, s.k - first);
        fill(b_tile, &b[left * s.pitch + first], s.pitch, s.n - left, s.k - first);
        __syncthreads();
        for (int k = 0; k < BK; k += SIDE) {
            for (int j = 0; j < FRAGMENTS; j++)
                wmma::load_matrix_sync(from_b[j], &b_tile[x + j * SIDE][k], BK + CHUNK);
#pragma unroll
            for (int i = 0; i < FRAGMENTS; i++) {
                wmma::load_matrix_sync(from_a, &a_tile[y + i * SIDE][k], BK + CHUNK);
                for (int j = 0; j < FRAGMENTS; j++)
                    wmma::mma_sync(sums[i][j], from_a, from_b[j], sums[i][j]);
            }
        }
        __syncthreads();
    }

    // The epilogue. wmma does not say which lane holds which sum, so they leave through shared
    // memory.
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
    const dim3 blocks(blocks_for(s.n, BN), blocks_for(s.m, BM));
    gemm_wmma<<<blocks, THREADS>>>(job->a, job->b, job->c, s);
    HANDLE_ERROR(cudaGetLastError());
}

} // namespace gemm
