// The steps that load shared memory 16 bytes at a time.
#pragma once

#include <cuda_pipeline.h>

#include "kernels.cuh"

// In a namespace, these short names stay free for your own kernel.
namespace gemm {

// ---- vectorised
// `registers` makes a load for every two multiply-adds. Here the thread tile is 8 x 8, and a thread
// fetches its 8 + 8 elements as four float4s. For that, A's tile is kept transposed.

// The block tile is BM x BN, and goes along k in turns of BK.
enum { BN = 128, BK = 16, THREADS = 128 };

// A template is written once for many values. Tiles<64> is this struct with 64 for BM.
// BM is 64. For a small C it is 32, and a thread keeps 4 x 8 sums.
template <int BM> struct __align__(16) Tiles {
    float a[BK][BM + 4]; // padded against bank conflicts as it is filled
    float b[BK][BN];
};

// The corner of a thread tile, within the block tile. A warp tile is BM / 2 rows of 64.
template <int BM> static __device__ int2 thread_tile() {
    const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    return make_int2(warp % 2 * 64 + lane % 8 * 4, warp / 2 * (BM / 2) + lane / 8 * 4);
}

// A thread's rows are y to y + 3 and the same 16 further on. Its columns are likewise 32 apart.
template <int DEPTH = BK, int BM>
static __device__ void multiply_tiles(float sums[][8], const Tiles<BM> *tiles, int x, int y,
                                      int first_k = 0) {
#pragma unroll
    for (int step = 0; step < DEPTH; step++) {
        const int k = first_k + step;
        alignas(16) float from_a[8], from_b[8];
        for (int half = 0; half < 2; half++) {
            if (half < BM / 32)
                ((float4 *)from_a)[half] = *(const float4 *)&tiles->a[k][y + 16 * half];
            ((float4 *)from_b)[half] = *(const float4 *)&tiles->b[k][x + 32 * half];
        }
        // Back and forth, so that each multiply-add can reuse an operand of the one before.
        for (int i = 0; i < BM / 8; i++) {
            for (int along = 0; along < 8; along++) {
                const int j = i % 2 ? 7 - along : along;
                sums[i][j] += from_a[i] * from_b[j];
            }
        }
    }
}

static __device__ void fetch_one(float *to, const float *matrix, int rows, int columns, int row,
                                 int column) {
    if (row < rows && column < columns)
        __pipeline_memcpy_async(to, &matrix[(size_t)row * columns + column], 4);
    else
        *to = 0;
}

// Starts the copies of a pair of tiles, with a guard for each element.
template <int UNROLLED, int BM>
static __device__ void fetch_guarded(Tiles<BM> *tiles, const float *a, const float *b, Sizes s,
                                     int top, int left, int first) {
#pragma unroll UNROLLED
    for (int rows = 0; rows < BM; rows += THREADS / BK) {
        const int row = rows + threadIdx.x / BK, k = threadIdx.x % BK;
        fetch_one(&tiles->a[k][row], a, s.m, s.k, top + row, first + k);
    }
#pragma unroll UNROLLED
    for (int k = 0; k < BK; k++)
        fetch_one(&tiles->b[k][threadIdx.x], b, s.k, s.n, first + k, left + threadIdx.x);
}

static __device__ __forceinline__ void epilogue(float sums[8][8], float *c, Sizes s, int top,
                                                int left) {
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++)
            store(c, s, top + i / 4 * 16 + i % 4, left + j / 4 * 32 + j % 4, sums[i][j]);
}

static __global__ void __launch_bounds__(THREADS, 4)
    matmul_vectorised(const float *a, const float *b, float *c, Sizes s) {
    __shared__ Tiles<64> tiles;
    const int top = blockIdx.y * 64, left = blockIdx.x * BN;
    const int2 own = thread_tile<64>();
    float sums[8][8] = {};
    for (int first = 0; first < s.k; first += BK) {
        fetch_guarded<BK>(&tiles, a, b, s, top, left, first);
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncthreads();
        multiply_tiles(sums, &tiles, own.x, own.y);
        __syncthreads();
    }
    epilogue(sums, c, s, top + own.y, left + own.x);
}

static void launch_with(void (*kernel)(const float *, const float *, float *, Sizes), Job *job) {
    const dim3 grid(blocks_for(job->sizes.n, BN), blocks_for(job->sizes.m, 64));
    kernel<<<grid, THREADS>>>(job->a, job->b, job->c, job->sizes);
    HANDLE_ERROR(cudaGetLastError());
}

static void launch_vectorised(Job *job) {
    launch_with(matmul_vectorised, job);
}

// ---- double-buffered
// `vectorised` waits for each pair of tiles. Here one pair is filled in the background while the
// other is used. That also saves the second barrier.

static __global__ void __launch_bounds__(THREADS, 4)
    matmul_double_buffered(const float *a, const float *b, float *c, Sizes s) {
    __shared__ Tiles<64> tiles[2];
    const int top = blockIdx.y * 64, left = blockIdx.x * BN;
    const int2 own = thread_tile<64>();
    float sums[8][8] = {};
    fetch_guarded<BK>(&tiles[0], a, b, s, top, left, 0);
    for (int first = 0, turn = 0; first < s.k; first += BK, turn ^= 1) {
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncthreads();      // these tiles have come, and everyone has finished with the others
        if (first + BK < s.k) // only saves work
            fetch_guarded<BK>(&tiles[turn ^ 1], a, b, s, top, left, first + BK);
        multiply_tiles(sums, &tiles[turn], own.x, own.y);
    }
    epilogue(sums, c, s, top + own.y, left + own.x);
}

static void launch_double_buffered(Job *job) {
    launch_with(matmul_double_buffered, job);
}

} // namespace gemm
