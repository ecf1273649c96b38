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

enum { WIDTH = 128, DEPTH = 16, THREADS = 128 };

// HEIGHT is 64. For a small C it is 32, and a thread keeps 4 x 8 sums.
template <int HEIGHT> struct __align__(16) Tiles {
    float a[DEPTH][HEIGHT + 4]; // padded against bank conflicts as it is filled
    float b[DEPTH][WIDTH];
};

// Where a thread's share of the next tiles starts. A warp takes 4 rows of A, and one row of B.
struct Sources {
    const float *a, *b;
    size_t to_next_row; // of this thread's in A. It is 0 if A has no such row
};

// All of both tiles must lie inside the matrices.
template <int HEIGHT>
static __device__ void fetch_whole(Tiles<HEIGHT> *tiles, Sources from, Sizes s, bool b_is_aligned) {
    const unsigned thread = threadIdx.x;
    for (int row = 0; row < HEIGHT; row += THREADS / 8)
        for (int k = 0; k < DEPTH; k += 8)
            __pipeline_memcpy_async(&tiles->a[k + thread % 8][row + thread / 8],
                                    from.a + row / (THREADS / 8) * from.to_next_row + k, 4);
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

template <int HEIGHT>
static __device__ void fetch_at_edge(Tiles<HEIGHT> *tiles, const float *a, const float *b, Sizes s,
                                     int top, int left, int first) {
#pragma unroll 1
    for (int i = threadIdx.x; i < HEIGHT * DEPTH; i += THREADS)
        fetch_one(&tiles->a[i % DEPTH][i / DEPTH], a, s.m, s.k, top + i / DEPTH, first + i % DEPTH);
#pragma unroll 1
    for (int k = 0; k < DEPTH; k++)
        fetch_one(&tiles->b[k][threadIdx.x], b, s.k, s.n, first + k, left + threadIdx.x);
}

// A thread's rows are y to y + 3 and the same 16 further on. Its columns are likewise 32 apart.
template <int HEIGHT>
static __device__ void multiply_tiles(float sums[][8], const Tiles<HEIGHT> *tiles, int x, int y) {
#pragma unroll
    for (int k = 0; k < DEPTH; k++) {
        alignas(16) float from_a[8], from_b[8];
        for (int half = 0; half < 2; half++) {
            if (half < HEIGHT / 32)
                ((float4 *)from_a)[half] = *(const float4 *)&tiles->a[k][y + 16 * half];
            ((float4 *)from_b)[half] = *(const float4 *)&tiles->b[k][x + 32 * half];
        }
        // Back and forth, so that each multiply-add can reuse an operand of the one before.
        for (int i = 0; i < HEIGHT / 8; i++) {
            for (int along = 0; along < 8; along++) {
                const int j = i % 2 ? 7 - along : along;
                sums[i][j] += from_a[i] * from_b[j];
            }
        }
    }
}

// Both are fixed when it is compiled, so sizes that fit the tiles pay nothing for the others.
template <int HEIGHT, bool HAS_EDGES, bool B_IS_ALIGNED>
static __global__ void __launch_bounds__(THREADS, 4)
    matmul_tuned(const float *a, const float *b, float *c, Sizes s, int share_of_k) {
    __shared__ Tiles<HEIGHT> tiles[2];
    const int start = blockIdx.z * share_of_k, end = min(start + share_of_k, s.k);
    // A tile that would hang over the edge moves back inside, where it can be fetched with no
    // tests.
    const int own_top = blockIdx.y * HEIGHT, own_left = blockIdx.x * WIDTH;
    const int top = HAS_EDGES ? max(min(own_top, s.m - HEIGHT), 0) : own_top,
              left = HAS_EDGES ? max(min(own_left, s.n - WIDTH), 0) : own_left;
    const int whole_depth = s.n < WIDTH && !B_IS_ALIGNED ? 0 : s.k / DEPTH * DEPTH;
    const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    const int x = warp % 2 * 64 + lane % 8 * 4, y = warp / 2 * (HEIGHT / 2) + lane / 8 * 4;
    const int a_row = top + threadIdx.x / 8;
    const bool is_short = HAS_EDGES && HEIGHT == 32; // only then can A have fewer rows than a tile
    Sources next = {a + (size_t)(is_short ? min(a_row, s.m - 1) : a_row) * s.k + start +
                        threadIdx.x % 8,
                    b + (size_t)(start + warp) * s.n + left +
                        (!B_IS_ALIGNED ? lane
                         : HAS_EDGES   ? min(4 * lane, s.n - 4)
                                       : 4 * lane),
                    is_short && a_row + THREADS / 8 >= s.m ? 0 : (size_t)(THREADS / 8) * s.k};
    const auto fetch = [&](Tiles<HEIGHT> *to, int first) {
        if (HAS_EDGES && first >= whole_depth)
            fetch_at_edge(to, a, b, s, top, left, first);
        else
            fetch_whole(to, next, s, B_IS_ALIGNED);
        __pipeline_commit();
        next.a += DEPTH, next.b += (size_t)DEPTH * s.n;
    };

    float sums[HEIGHT / 8][8] = {};
    fetch(&tiles[0], start);
    for (int first = start, turn = 0; first < end; first += DEPTH, turn ^= 1) {
        __pipeline_wait_prior(0);
        __syncthreads(); // these tiles have come, and everyone has finished with the others
        if (first + DEPTH < end) fetch(&tiles[turn ^ 1], first + DEPTH);
        multiply_tiles(sums, &tiles[turn], x, y);
    }

    c += (size_t)blockIdx.z * s.m * s.n;
    // Storing float4s would tie each sum to a register bank, and slow the loop above by a tenth.
    for (int i = 0; i < HEIGHT / 8; i++) {
        for (int j = 0; j < 8; j++) {
            const int row = top + y + i / 4 * 16 + i % 4, column = left + x + j / 4 * 32 + j % 4;
            if (!HAS_EDGES || (row >= own_top && column >= own_left))
                store(c, s, row, column, sums[i][j]);
        }
    }
}

// ---- Split-K
// If C has fewer tiles than the card has room for, several blocks share each tile's k. Each writes
// a whole matrix of partial sums, and a second kernel adds those up, always in the same order.

template <typename Floats>
static __global__ void add_partial_sums(const Floats *partial, Floats *c, size_t count,
                                        int splits) {
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (i >= count) return;
    Floats total = {};
#pragma unroll 8
    for (int split = 0; split < splits; split++) {
        const Floats part = partial[split * count + i];
        for (size_t j = 0; j * sizeof(float) < sizeof part; j++)
            ((float *)&total)[j] += ((const float *)&part)[j];
    }
    c[i] = total;
}

// With so few rows there is nothing to reuse, and all that counts is to read B quickly.
enum { FEW_ROWS = 4, MOST_SPLITS = 32 };

template <int ROWS>
static __global__ void matmul_few_rows(const float *a, const float *b, float *c, Sizes s,
                                       int share_of_k) {
    const int column = blockIdx.x * THREADS + threadIdx.x, start = blockIdx.z * share_of_k,
              end = min(start + share_of_k, s.k);
    if (column >= s.n) return;
    float sums[ROWS] = {};
#pragma unroll 16
    for (int k = start; k < end; k++) {
        const float from_b = b[(size_t)k * s.n + column];
        for (int row = 0; row < ROWS; row++)
            sums[row] += a[(size_t)min(row, s.m - 1) * s.k + k] * from_b;
    }
    for (int row = 0; row < ROWS; row++)
        store(c + (size_t)blockIdx.z * s.m * s.n, s, row, column, sums[row]);
}

struct Division {
    int height, share_of_k;
    dim3 grid; // z counts the splits
};

static Division divided(Sizes s, int height, int splits) {
    const int share_of_k = DEPTH * (int)blocks_for(blocks_for(s.k, DEPTH), splits);
    return {height, share_of_k,
            dim3(blocks_for(s.n, WIDTH), blocks_for(s.m, height), blocks_for(s.k, share_of_k))};
}

// The busiest multiprocessor's work, and the second kernel's. Each constant is a measured overhead.
static double cost_of(Division d, Sizes s, int multiprocessors) {
    const double blocks = blocks_for((size_t)d.grid.x * d.grid.y * d.grid.z, multiprocessors);
    const double adding = d.grid.z > 1 ? 2000 + (double)d.grid.z * s.m * s.n / 200 : 0;
    return (blocks + 0.5) * (d.share_of_k + DEPTH) * (d.height + 32) + adding;
}

static Division best_division(Sizes s, int multiprocessors) {
    if (s.m <= FEW_ROWS)
        return divided(
            s, FEW_ROWS,
            min(8 * multiprocessors / (int)blocks_for(s.n, WIDTH) + 1, (int)MOST_SPLITS));
    Division best = divided(s, 32, 1);
    for (int height = 32; height <= (s.m < 64 ? 32 : 64); height *= 2)
        for (int splits = 1; splits <= MOST_SPLITS; splits++)
            if (cost_of(divided(s, height, splits), s, multiprocessors) <
                cost_of(best, s, multiprocessors))
                best = divided(s, height, splits);
    return best;
}

static size_t bytes_of_partial_sums(Sizes s, int multiprocessors) {
    const size_t splits = best_division(s, multiprocessors).grid.z;
    return splits > 1 ? splits * s.m * s.n * sizeof(float) : 0;
}

template <int HEIGHT> static auto kernel_for(Sizes s) {
    const bool has_edges = s.m % HEIGHT || s.n % WIDTH || s.k % DEPTH;
    return s.n % 4     ? matmul_tuned<HEIGHT, true, false>
           : has_edges ? matmul_tuned<HEIGHT, true, true>
                       : matmul_tuned<HEIGHT, false, true>;
}

static void launch_tuned(Job *job) {
    const Sizes s = job->sizes;
    const Division d = best_division(s, job->multiprocessors);
    const int splits = (int)d.grid.z;
    const auto kernel = d.height == 64   ? kernel_for<64>(s)
                        : d.height == 32 ? kernel_for<32>(s)
                        : s.m > 1        ? matmul_few_rows<FEW_ROWS>
                                         : matmul_few_rows<1>;
    kernel<<<d.grid, THREADS>>>(job->a, job->b, splits > 1 ? job->partial : job->c, s,
                                d.share_of_k);
    const size_t count = (size_t)s.m * s.n;
    if (splits > 1 && count % 4)
        add_partial_sums<<<blocks_for(count, THREADS), THREADS>>>(job->partial, job->c, count,
                                                                  splits);
    else if (splits > 1)
        add_partial_sums<<<blocks_for(count / 4, THREADS), THREADS>>>(
            (float4 *)job->partial, (float4 *)job->c, count / 4, splits);
    HANDLE_ERROR(cudaGetLastError());
}
