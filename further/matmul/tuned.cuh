// The end of matmul's ladder. Advanced, and safe to skip.
#pragma once

#include "vectors.cuh"

namespace gemm {

// ---- unguarded
// `double-buffered` works out an address and a guard for each element that it fetches. Here only
// the last turn has guards. The others just move two pointers on, and copy B 16 bytes at a time.

// Where a thread's share of the next tiles starts. A warp takes 4 rows of A, and one row of B.
struct Sources {
    const float *a, *b;
    size_t to_next_row; // of this thread's in A. It is 0 if A has no such row
};

// All of both tiles must lie inside the matrices.
template <int BM>
static __device__ void fetch_whole(Tiles<BM> *tiles, Sources from, Sizes s, bool b_is_aligned) {
    const unsigned thread = threadIdx.x;
    for (int row = 0; row < BM; row += THREADS / 8)
        for (int k = 0; k < BK; k += 8)
            __pipeline_memcpy_async(&tiles->a[k + thread % 8][row + thread / 8],
                                    from.a + row / (THREADS / 8) * from.to_next_row + k, 4);
    for (int k = 0; k < BK; k += THREADS / 32) {
        float *row = tiles->b[k + thread / 32];
        if (b_is_aligned)
            __pipeline_memcpy_async(&row[thread % 32 * 4], from.b + (size_t)k * s.n, 16);
        else
            for (int i = 0; i < BN; i += 32)
                __pipeline_memcpy_async(&row[thread % 32 + i], from.b + (size_t)k * s.n + i, 4);
    }
}

// These are fixed when it is compiled, so sizes that fit the tiles pay nothing for the others.
// If C is narrow, the warps of the tile's right half have no columns. They take half of k instead.
template <int BM, bool HAS_EDGES, bool B_IS_ALIGNED, bool IS_NARROW = false>
static __global__ void __launch_bounds__(THREADS, 4)
    matmul_unguarded(const float *a, const float *b, float *c, Sizes s, int share_of_k) {
    __shared__ Tiles<BM> tiles[2];
    const int start = blockIdx.z * share_of_k, end = min(start + share_of_k, s.k);
    // A tile that would hang over the edge moves back inside, where it can be fetched with no
    // tests.
    const int own_top = blockIdx.y * BM, own_left = blockIdx.x * BN;
    const int top = HAS_EDGES ? max(min(own_top, s.m - BM), 0) : own_top,
              left = HAS_EDGES ? max(min(own_left, s.n - BN), 0) : own_left;
    const int whole_depth = s.n < BN && !B_IS_ALIGNED ? 0 : s.k / BK * BK;
    const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    const int x = thread_tile<BM>().x % (IS_NARROW ? BN / 2 : BN), y = thread_tile<BM>().y;
    const int a_row = top + threadIdx.x / 8;
    const bool is_short = HAS_EDGES && BM == 32; // only then can A have fewer rows than a tile
    Sources next = {a + (size_t)(is_short ? min(a_row, s.m - 1) : a_row) * s.k + start +
                        threadIdx.x % 8,
                    b + (size_t)(start + warp) * s.n + left +
                        (!B_IS_ALIGNED ? lane
                         : HAS_EDGES   ? min(4 * lane, s.n - 4)
                                       : 4 * lane),
                    is_short && a_row + THREADS / 8 >= s.m ? 0 : (size_t)(THREADS / 8) * s.k};
    // This is a lambda: a small function that can use the variables around it.
    const auto fetch = [&](Tiles<BM> *to, int first) {
        if (HAS_EDGES && first >= whole_depth)
            fetch_guarded<1>(to, a, b, s, top, left, first);
        else
            fetch_whole(to, next, s, B_IS_ALIGNED);
        __pipeline_commit();
        next.a += BK, next.b += (size_t)BK * s.n;
    };

    float sums[BM / 8][8] = {};
    fetch(&tiles[0], start);
    for (int first = start, turn = 0; first < end; first += BK, turn ^= 1) {
        __pipeline_wait_prior(0);
        __syncthreads(); // these tiles have come, and everyone has finished with the others
        if (first + BK < end) fetch(&tiles[turn ^ 1], first + BK);
        multiply_tiles<IS_NARROW ? BK / 2 : BK>(sums, &tiles[turn], x, y,
                                                IS_NARROW ? warp % 2 * BK / 2 : 0);
    }

    c += (size_t)(IS_NARROW ? 2 * blockIdx.z + warp % 2 : blockIdx.z) * s.m * s.n;
    // Storing float4s would tie each sum to a register bank, and slow the loop above by a tenth.
    for (int i = 0; i < BM / 8; i++) {
        for (int j = 0; j < 8; j++) {
            const int row = top + y + i / 4 * 16 + i % 4, column = left + x + j / 4 * 32 + j % 4;
            if (!HAS_EDGES || (row >= own_top && column >= own_left))
                store(c, s, row, column, sums[i][j]);
        }
    }
}

// ---- tuned: split-K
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

// With so few rows there is nothing to reuse, and all that counts is to read B quickly. A block
// takes 32 columns, and its 32 warps share k.
enum { FEW_ROWS = 4, MOST_SPLITS = 32 };

// A thread loads WIDTH columns at once: 4 if the rows of B are aligned, and otherwise 1.
template <int ROWS, int WIDTH>
static __global__ void __launch_bounds__(32 * 32)
    matmul_few_rows(const float *a, const float *b, float *c, Sizes s, int share_of_k) {
    enum { ACROSS = 32 / WIDTH, DOWN = 32 * WIDTH, AT_ONCE = 4 };
    struct alignas(4 * WIDTH) Floats {
        float values[WIDTH];
    };
    __shared__ float of_warps[ROWS][32][32];
    const int warp = threadIdx.x / 32, lane = threadIdx.x % 32, x = lane % ACROSS * WIDTH,
              left = blockIdx.x * 32;
    const int start = blockIdx.z * share_of_k,
              end = left + x < s.n ? min(start + share_of_k, s.k) : 0;
    float sums[ROWS][WIDTH] = {};
    for (int first = start + threadIdx.x / ACROSS; first < end; first += AT_ONCE * DOWN) {
        Floats from_b[AT_ONCE] = {}; // all the loads start before the first is needed
        float from_a[AT_ONCE][ROWS] = {};
        for (int i = 0, k = first; i < AT_ONCE; i++, k += DOWN) {
            if (k < end) from_b[i] = *(const Floats *)&b[(size_t)k * s.n + left + x];
            for (int row = 0; row < ROWS; row++)
                from_a[i][row] = element(a, s.m, s.k, row, k);
        }
        for (int i = 0; i < AT_ONCE; i++)
            for (int j = 0; j < ROWS * WIDTH; j++)
                sums[j / WIDTH][j % WIDTH] += from_a[i][j / WIDTH] * from_b[i].values[j % WIDTH];
    }
    for (int j = 0; j < ROWS * WIDTH; j++) {
        float sum = sums[j / WIDTH][j % WIDTH];
        for (int gap = ACROSS; gap < 32; gap *= 2)
            sum += __shfl_xor_sync(~0u, sum, gap);
        if (lane < ACROSS) of_warps[j / WIDTH][warp][x + j % WIDTH] = sum; // only saves work
    }
    __syncthreads();
    if (warp >= ROWS) return;
    float total = 0;
    for (int other = 0; other < 32; other++)
        total += of_warps[warp][other][lane];
    store(c + (size_t)blockIdx.z * s.m * s.n, s, warp, left + lane, total);
}

struct Division {
    int height, share_of_k;
    dim3 grid; // z counts the splits
    bool is_narrow = false;

    int matrices() const {
        return (int)grid.z * (is_narrow ? 2 : 1);
    }
};

static Division divided(Sizes s, int height, int splits) {
    const int share_of_k = BK * (int)blocks_for(blocks_for(s.k, BK), splits);
    return {height, share_of_k,
            dim3(blocks_for(s.n, height == FEW_ROWS ? 32 : (int)BN), blocks_for(s.m, height),
                 blocks_for(s.k, share_of_k))};
}

// The busiest multiprocessor's work, and the second kernel's. Each constant is a measured overhead.
static double cost_of(Division d, Sizes s, int multiprocessors) {
    const double blocks = blocks_for((size_t)d.grid.x * d.grid.y * d.grid.z, multiprocessors);
    const double adding = d.matrices() > 1 ? 2000 + (double)d.matrices() * s.m * s.n / 200 : 0;
    return (blocks + 0.5) * (d.share_of_k + BK) * ((d.is_narrow ? d.height / 2 : d.height) + 32) +
           adding;
}

static Division best_division(Sizes s, int multiprocessors) {
    if (s.m <= FEW_ROWS)
        return divided(s, FEW_ROWS,
                       max(min(multiprocessors / (int)blocks_for(s.n, 32), s.k / 512), 1));
    Division best = divided(s, 32, 1);
    for (int height = 32; height <= (s.m < 64 ? 32 : 64); height *= 2) {
        for (int splits = 1; splits <= MOST_SPLITS; splits++) {
            Division other = divided(s, height, splits);
            other.is_narrow = height == 64 && s.n <= BN / 2 && s.n % 4 == 0;
            if (cost_of(other, s, multiprocessors) < cost_of(best, s, multiprocessors))
                best = other;
        }
    }
    return best;
}

static size_t bytes_of_partial_sums(Sizes s, int multiprocessors) {
    const size_t matrices = best_division(s, multiprocessors).matrices();
    return matrices > 1 ? matrices * s.m * s.n * sizeof(float) : 0;
}

template <int BM> static auto kernel_for(Sizes s) {
    const bool has_edges = s.m % BM || s.n % BN || s.k % BK;
    return s.n % 4     ? matmul_unguarded<BM, true, false>
           : has_edges ? matmul_unguarded<BM, true, true>
                       : matmul_unguarded<BM, false, true>;
}

static void launch_divided(Job *job, Division d) {
    const Sizes s = job->sizes;
    const int splits = d.matrices();
    const auto kernel = d.is_narrow      ? matmul_unguarded<64, true, true, true>
                        : d.height == 64 ? kernel_for<64>(s)
                        : d.height == 32 ? kernel_for<32>(s)
                        : s.n % 4        ? matmul_few_rows<FEW_ROWS, 1>
                        : s.m > 1        ? matmul_few_rows<FEW_ROWS, 4>
                                         : matmul_few_rows<1, 4>;
    kernel<<<d.grid, d.height == FEW_ROWS ? 32 * 32 : (int)THREADS>>>(
        job->a, job->b, splits > 1 ? job->partial : job->c, s, d.share_of_k);
    const size_t count = (size_t)s.m * s.n;
    if (splits > 1 && count % 4)
        add_partial_sums<<<blocks_for(count, THREADS), THREADS>>>(job->partial, job->c, count,
                                                                  splits);
    else if (splits > 1)
        add_partial_sums<<<blocks_for(count / 4, THREADS), THREADS>>>(
            (float4 *)job->partial, (float4 *)job->c, count / 4, splits);
    HANDLE_ERROR(cudaGetLastError());
}

static void launch_unguarded(Job *job) {
    launch_divided(job, divided(job->sizes, job->sizes.m < 64 ? 32 : 64, 1));
}

static void launch_tuned(Job *job) {
    launch_divided(job, best_division(job->sizes, job->multiprocessors));
}

} // namespace gemm
