// The end of matmul's ladder. Advanced, and safe to skip.
#pragma once

#include <cuda_pipeline.h>

#include "kernels.cuh"

// ---- tuned
// `registers` waits for each pair of tiles, and spends a third of its instructions on loads.
// - A thread keeps 8 x 8 sums, and fetches its 8 + 8 elements as four float4s. For that, A's tile
//   is kept transposed.
// - There are two pairs of tiles. One is filled by asynchronous copies while the other is used,
//   which is double buffering. It also saves the second barrier.

enum { HEIGHT = 64, WIDTH = 128, DEPTH = 16, THREADS = 128 };

struct __align__(16) Tiles {
    float a[DEPTH][HEIGHT + 4]; // padded against bank conflicts as it is filled
    float b[DEPTH][WIDTH];
};

// Where a thread's share of the next tiles starts. A warp takes 4 rows of A, and one row of B.
struct Sources {
    const float *a, *b;
};

// All of both tiles must lie inside the matrices.
static __device__ void fetch_whole(Tiles *tiles, Sources from, Sizes s, bool b_is_aligned) {
    const unsigned thread = threadIdx.x;
    for (int row = 0; row < HEIGHT; row += THREADS / 8)
        for (int k = 0; k < DEPTH; k += 8)
            __pipeline_memcpy_async(&tiles->a[k + thread % 8][row + thread / 8],
                                    from.a + (size_t)row * s.k + k, 4);
    for (int k = 0; k < DEPTH; k += THREADS / 32) {
        float *row = tiles->b[k + thread / 32];
        if (b_is_aligned)
            __pipeline_memcpy_async(&row[thread % 32 * 4], from.b + (size_t)k * s.n, 16);
        else
            for (int i = 0; i < WIDTH; i += 32)
                __pipeline_memcpy_async(&row[thread % 32 + i], from.b + (size_t)k * s.n + i, 4);
    }
}

static __device__ void fetch_one(float *to, const float *matrix, int rows, int columns, int row,
                                 int column) {
    if (row < rows && column < columns)
        __pipeline_memcpy_async(to, &matrix[(size_t)row * columns + column], 4);
    else
        *to = 0;
}

static __device__ void fetch_at_edge(Tiles *tiles, const float *a, const float *b, Sizes s, int top,
                                     int left, int first) {
#pragma unroll 1
    for (int i = threadIdx.x; i < HEIGHT * DEPTH; i += THREADS)
        fetch_one(&tiles->a[i % DEPTH][i / DEPTH], a, s.m, s.k, top + i / DEPTH, first + i % DEPTH);
#pragma unroll 1
    for (int k = 0; k < DEPTH; k++)
        fetch_one(&tiles->b[k][threadIdx.x], b, s.k, s.n, first + k, left + threadIdx.x);
}

// A thread's rows are y to y + 3 and the same 16 further on. Its columns are likewise 32 apart.
static __device__ void multiply_tiles(float sums[8][8], const Tiles *tiles, int x, int y) {
#pragma unroll
    for (int k = 0; k < DEPTH; k++) {
        alignas(16) float from_a[8], from_b[8];
        for (int half = 0; half < 2; half++) {
            ((float4 *)from_a)[half] = *(const float4 *)&tiles->a[k][y + 16 * half];
            ((float4 *)from_b)[half] = *(const float4 *)&tiles->b[k][x + 32 * half];
        }
        // Back and forth, so that each multiply-add can reuse an operand of the one before.
        for (int i = 0; i < 8; i++) {
            for (int along = 0; along < 8; along++) {
                const int j = i % 2 ? 7 - along : along;
                sums[i][j] += from_a[i] * from_b[j];
            }
        }
    }
}

// Both are fixed when it is compiled, so sizes that fit the tiles pay nothing for the others.
template <bool HAS_EDGES, bool B_IS_ALIGNED>
static __global__ void __launch_bounds__(THREADS, 4)
    matmul_tuned(const float *a, const float *b, float *c, Sizes s) {
    __shared__ Tiles tiles[2];
    // A tile that would hang over the edge moves back inside, where it can be fetched with no
    // tests.
    const int own_top = blockIdx.y * HEIGHT, own_left = blockIdx.x * WIDTH;
    const int top = HAS_EDGES ? max(min(own_top, s.m - HEIGHT), 0) : own_top,
              left = HAS_EDGES ? max(min(own_left, s.n - WIDTH), 0) : own_left;
    const int whole_depth = s.m < HEIGHT || s.n < WIDTH ? 0 : s.k / DEPTH * DEPTH;
    const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    const int x = warp % 2 * 64 + lane % 8 * 4, y = warp / 2 * 32 + lane / 8 * 4;
    Sources next = {a + (size_t)(top + threadIdx.x / 8) * s.k + threadIdx.x % 8,
                    b + (size_t)warp * s.n + left + (B_IS_ALIGNED ? 4 * lane : lane)};
    const auto fetch = [&](Tiles *to, int first) {
        if (HAS_EDGES && first >= whole_depth)
            fetch_at_edge(to, a, b, s, top, left, first);
        else
            fetch_whole(to, next, s, B_IS_ALIGNED);
        __pipeline_commit();
        next = {next.a + DEPTH, next.b + (size_t)DEPTH * s.n};
    };

    float sums[8][8] = {};
    fetch(&tiles[0], 0);
    for (int first = 0, turn = 0; first < s.k; first += DEPTH, turn ^= 1) {
        __pipeline_wait_prior(0);
        __syncthreads(); // these tiles have come, and everyone has finished with the others
        if (first + DEPTH < s.k) fetch(&tiles[turn ^ 1], first + DEPTH);
        multiply_tiles(sums, &tiles[turn], x, y);
    }

    // Storing float4s would tie each sum to a register bank, and slow the loop above by a tenth.
    for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 8; j++) {
            const int row = top + y + i / 4 * 16 + i % 4, column = left + x + j / 4 * 32 + j % 4;
            if (!HAS_EDGES || (row >= own_top && column >= own_left))
                store(c, s, row, column, sums[i][j]);
        }
    }
}

static void launch_tuned(Job *job) {
    const Sizes s = job->sizes;
    const dim3 grid(blocks_for(s.n, WIDTH), blocks_for(s.m, HEIGHT));
    if (s.n % 4)
        matmul_tuned<true, false><<<grid, THREADS>>>(job->a, job->b, job->c, s);
    else if (s.m % HEIGHT || s.n % WIDTH || s.k % DEPTH)
        matmul_tuned<true, true><<<grid, THREADS>>>(job->a, job->b, job->c, s);
    else
        matmul_tuned<false, true><<<grid, THREADS>>>(job->a, job->b, job->c, s);
    HANDLE_ERROR(cudaGetLastError());
}
