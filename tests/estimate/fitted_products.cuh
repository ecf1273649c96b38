// Matrix products, by register tiles and on the tensor cores. All are C = A B', with square
// matrices.
#pragma once
#include <mma.h>

#include "fitted_narrow.cuh"

namespace wmma = nvcuda::wmma;

// A thread has TM x TN sums, which are a whole block's width of threads apart.
template <int BM, int BN, int BK, int TM, int TN>
__global__ void __launch_bounds__(BM / TM * BN / TN)
    spread_tiles(const float *left, const float *right, float *out, int n) {
    const int ACROSS = BN / TN, DOWN = BM / TM, x = threadIdx.x % ACROSS, y = threadIdx.x / ACROSS;
    __shared__ float rows[BM][BK + 1], columns[BN][BK + 1];
    left += blockIdx.y * BM * n, right += blockIdx.x * BN * n;
    float sums[TM][TN] = {};
    for (int first = 0; first < n; first += BK) {
        for (int i = threadIdx.x; i < BM * BK; i += ACROSS * DOWN)
            rows[i / BK][i % BK] = left[i / BK * n + first + i % BK];
        for (int i = threadIdx.x; i < BN * BK; i += ACROSS * DOWN)
            columns[i / BK][i % BK] = right[i / BK * n + first + i % BK];
        __syncthreads();
        for (int k = 0; k < BK; k++) {
            float across[TN];
            for (int j = 0; j < TN; j++)
                across[j] = columns[x + j * ACROSS][k];
            for (int i = 0; i < TM; i++) {
                const float down = rows[y + i * DOWN][k];
                for (int j = 0; j < TN; j++)
                    sums[i][j] += down * across[j];
            }
        }
        __syncthreads();
    }
    for (int i = 0; i < TM; i++)
        for (int j = 0; j < TN; j++)
            out[(blockIdx.y * BM + y + i * DOWN) * n + blockIdx.x * BN + x + j * ACROSS] =
                sums[i][j];
}

// Four values of k at a time, for 4 x 8 sums.
__global__ void __launch_bounds__(256)
    deep_tiles(const float4 *left, const float4 *right, float *out, int n) {
    __shared__ float4 rows[64][9], columns[128][9];
    const int x = threadIdx.x % 16, y = threadIdx.x / 16, fours = n / 4;
    float sums[4][8] = {};
    for (int first = 0; first < fours; first += 8) {
        const int row = threadIdx.x / 8, k = threadIdx.x % 8;
        for (int i = 0; i < 64; i += 32)
            rows[row + i][k] = left[(blockIdx.y * 64 + row + i) * fours + first + k];
        for (int i = 0; i < 128; i += 32)
            columns[row + i][k] = right[(blockIdx.x * 128 + row + i) * fours + first + k];
        __syncthreads();
#pragma unroll
        for (int four = 0; four < 8; four++) {
            float4 down[4];
            for (int i = 0; i < 4; i++)
                down[i] = rows[y * 4 + i][four];
            for (int j = 0; j < 8; j++) {
                const float4 v = columns[x + j * 16][four];
                for (int i = 0; i < 4; i++)
                    sums[i][j] +=
                        down[i].x * v.x + down[i].y * v.y + down[i].z * v.z + down[i].w * v.w;
            }
        }
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 8; j++)
            out[(blockIdx.y * 64 + y * 4 + i) * n + blockIdx.x * 128 + x + j * 16] = sums[i][j];
}

// No tensor cores: pairs of halves, summed in halves within each tile.
__global__ void pair_tiles(const half2 *left, const half2 *right, float *out, int n) {
    __shared__ half2 rows[64][17], columns[64][17];
    const int x = threadIdx.x, y = threadIdx.y, pairs = n / 2;
    float sums[4][4] = {};
    for (int first = 0; first < pairs; first += 16) {
        for (int i = 0; i < 64; i += 16) {
            rows[y + i][x] = left[(blockIdx.y * 64 + y + i) * pairs + first + x];
            columns[y + i][x] = right[(blockIdx.x * 64 + y + i) * pairs + first + x];
        }
        __syncthreads();
        half2 parts[4][4] = {};
        for (int k = 0; k < 16; k++)
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    parts[i][j] = __hfma2(rows[y + 16 * i][k], columns[x + 16 * j][k], parts[i][j]);
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++)
                sums[i][j] += __low2float(parts[i][j]) + __high2float(parts[i][j]);
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            out[(blockIdx.y * 64 + y + 16 * i) * n + blockIdx.x * 64 + x + 16 * j] = sums[i][j];
}

// The block's threads copy 16 bytes each, and wait for them.
template <int THREADS, int ROWS, int PITCH, class Value>
static __device__ void stage(Value (&tile)[ROWS][PITCH], const Value *corner, int n) {
    for (int i = threadIdx.x; i < ROWS * 4; i += THREADS)
        *(uint4 *)&tile[i / 4][i % 4 * 8] = *(const uint4 *)&corner[i / 4 * n + i % 4 * 8];
}

// Four warps, each with EACH x EACH fragments, from tiles whose rows have PITCH halves.
template <int EACH, int PITCH>
__global__ void __launch_bounds__(128)
    staged_wmma(const half *left, const half *right, float *out, int n) {
    const int SIDE = 32 * EACH, y = threadIdx.x / 64 * 16 * EACH,
              x = threadIdx.x / 32 % 2 * 16 * EACH;
    __shared__ __align__(32) half rows[SIDE][PITCH], columns[SIDE][PITCH];
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[EACH * EACH];
    for (int i = 0; i < EACH * EACH; i++)
        wmma::fill_fragment(sums[i], 0);
    for (int first = 0; first < n; first += 32) {
        stage<128>(rows, &left[blockIdx.y * SIDE * n + first], n);
        stage<128>(columns, &right[blockIdx.x * SIDE * n + first], n);
        __syncthreads();
        for (int k = 0; k < 32; k += 16) {
            wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> down[EACH];
            wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> across[EACH];
            for (int i = 0; i < EACH; i++) {
                wmma::load_matrix_sync(down[i], &rows[y + 16 * i][k], PITCH);
                wmma::load_matrix_sync(across[i], &columns[x + 16 * i][k], PITCH);
            }
#pragma unroll
            for (int i = 0; i < EACH * EACH; i++)
                wmma::mma_sync(sums[i], down[i / EACH], across[i % EACH], sums[i]);
        }
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < EACH * EACH; i++)
        wmma::store_matrix_sync(&out[(blockIdx.y * SIDE + y + i / EACH * 16) * n +
                                     blockIdx.x * SIDE + x + i % EACH * 16],
                                sums[i], n, wmma::mem_row_major);
}

// A warp for each pair of 16 x 16 matrices.
__global__ void batched_wmma(const half *left, const half *right, float *out) {
    const int start = thread_x() / 32 * 256;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> down;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> across;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 0);
    wmma::load_matrix_sync(down, &left[start], 16);
    wmma::load_matrix_sync(across, &right[start], 16);
    wmma::mma_sync(sums, down, across, sums);
    wmma::store_matrix_sync(&out[start], sums, 16, wmma::mem_row_major);
}
__global__ void batched_plain(const half *left, const half *right, float *out) {
    const int start = blockIdx.x * 256, row = threadIdx.x / 16, column = threadIdx.x % 16;
    float sum = 0;
    for (int k = 0; k < 16; k++)
        sum += (float)left[start + row * 16 + k] * (float)right[start + column * 16 + k];
    out[thread_x()] = sum;
}

template <int COLUMNS>
static __device__ void store_floats(const Sums<COLUMNS> &sums, float *corner, int n) {
#pragma unroll
    for (int piece = 0; piece < COLUMNS / 8; piece++)
        for (int i = 0; i < 4; i += 2)
            *(float2 *)&corner[row_of_sum(i) * n + column_of_sum(piece, i)] =
                make_float2(sums.pieces[piece][i], sums.pieces[piece][i + 1]);
}

// Each lane fetches its own parts of the fragments from global memory.
__global__ void direct_mma(const unsigned *left, const unsigned *right, float *out, int n) {
    const int top = blockIdx.y * 64 + threadIdx.x / 32 * 16, lane = threadIdx.x % 32, pairs = n / 2;
    left += (top + lane / 4) * pairs + lane % 4;
    right += (blockIdx.x * 32 + lane / 4) * pairs + lane % 4;
    Sums<32> sums = {};
    for (int k = 0; k < pairs; k += 8) {
        const Fragment down = {
            {left[k], left[8 * pairs + k], left[k + 4], left[8 * pairs + k + 4]}};
#pragma unroll
        for (int piece = 0; piece < 4; piece++)
            mma_sync(sums.pieces[piece], down, right[piece * 8 * pairs + k],
                     right[piece * 8 * pairs + k + 4]);
    }
    store_floats(sums, &out[top * n + blockIdx.x * 32], n);
}

// Eight warps, each with 16 x 128 sums, from padded tiles.
__global__ void __launch_bounds__(256)
    padded_mma(const bf16 *left, const bf16 *right, float *out, int n) {
    __shared__ __align__(16) bf16 rows[128][40], columns[128][40];
    const int y = threadIdx.x / 32 * 16, lane = threadIdx.x % 32;
    Sums<128> sums = {};
    for (int first = 0; first < n; first += 32) {
        stage<256>(rows, &left[blockIdx.y * 128 * n + first], n);
        stage<256>(columns, &right[blockIdx.x * 128 * n + first], n);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < 32; k += 16) {
            const Fragment down = ldmatrix(&rows[y + lane % 16][k + lane / 16 * 8]);
#pragma unroll
            for (int x = 0; x < 128; x += 16)
                multiply_add(
                    sums, x, down,
                    ldmatrix(&columns[x + lane / 16 * 8 + lane % 8][k + lane / 8 % 2 * 8]));
        }
        __syncthreads();
    }
    store_floats(sums, &out[(blockIdx.y * 128 + y) * n + blockIdx.x * 128], n);
}

template <int ROWS> static __device__ void fill(Tile<ROWS> &tile, const bf16 *corner, int n) {
    for (int i = threadIdx.x; i < ROWS * 8; i += WARPGROUP)
        *(uint4 *)tile.at(i / 8, i % 8 * 8) = *(const uint4 *)&corner[i / 8 * n + i % 8 * 8];
    show_writes_to_engine();
}

template <int COLUMNS>
static __device__ void multiply_tiles(Sums<COLUMNS> &sums, Tile<64> &rows, Tile<COLUMNS> &columns,
                                      bool adds) {
    wgmma_begin();
#pragma unroll
    for (int k = 0; k < 64; k += 16)
        wgmma(sums, descriptor(rows, 0, k), descriptor(columns, 0, k), adds || k > 0);
    wgmma_commit();
    wgmma_wait<0>();
    pin(sums);
}

// One warpgroup, whose threads fill the tiles themselves.
template <int COLUMNS>
__global__ void __launch_bounds__(WARPGROUP)
    filled_wgmma(const bf16 *left, const bf16 *right, float *out, int n) {
    __shared__ Tile<64> rows;
    __shared__ Tile<COLUMNS> columns;
    Sums<COLUMNS> sums = {};
    for (int first = 0; first < n; first += 64) {
        fill(rows, &left[blockIdx.y * 64 * n + first], n);
        fill(columns, &right[blockIdx.x * COLUMNS * n + first], n);
        __syncthreads();
        multiply_tiles(sums, rows, columns, true);
        __syncthreads();
    }
    store_floats(sums, &out[(blockIdx.y * 64 + threadIdx.x / 32 * 16) * n + blockIdx.x * COLUMNS],
                 n);
}

// For each of a block's 64 points, a sum over many centres of some function of their dot product.
template <bool IS_SMOOTH>
__global__ void __launch_bounds__(WARPGROUP)
    score_points(const bf16 *points, const bf16 *centres, float *out, int count) {
    __shared__ Tile<64> rows;
    __shared__ Tile<128> columns;
    float totals[2] = {};
    fill(rows, &points[blockIdx.x * 64 * 64], 64);
    for (int first = 0; first < count; first += 128) {
        fill(columns, &centres[first * 64], 64);
        __syncthreads();
        Sums<128> sums = {};
        multiply_tiles(sums, rows, columns, false);
#pragma unroll
        for (int i = 0; i < 64; i++) {
            const float product = sums.pieces[i / 4][i % 4];
            totals[i % 4 / 2] += IS_SMOOTH ? __logf(1 + __expf(product - 16)) : fmaxf(product, 16);
        }
        __syncthreads();
    }
    *(float2 *)&out[2 * thread_x()] = make_float2(totals[0], totals[1]);
}

static void measure_fitted_products() {
    const int n = 3072;
    MEASURE(sgemm, strips,
            spread_tiles<64, 32, 16, 8, 1><<<dim3(n / 32, n / 64), 256>>>(a, b, c, n));
    MEASURE(sgemm, two_by_two,
            spread_tiles<32, 32, 32, 2, 2><<<dim3(n / 32, n / 32), 256>>>(a, b, c, n));
    MEASURE(sgemm, six_by_six,
            spread_tiles<96, 96, 16, 6, 6><<<dim3(n / 96, n / 96), 256>>>(a, b, c, n));
    MEASURE(sgemm, deep,
            deep_tiles<<<dim3(n / 128, n / 64), 256>>>((float4 *)a, (float4 *)b, c, n));
    MEASURE(hgemm, pairs,
            pair_tiles<<<dim3(n / 64, n / 64), dim3(16, 16)>>>((half2 *)halves,
                                                               (half2 *)other_halves, c, n));
    MEASURE(hgemm, wmma_small,
            staged_wmma<1, 32><<<dim3(n / 32, n / 32), 128>>>(halves, other_halves, c, n));
    MEASURE(hgemm, wmma_unpadded,
            staged_wmma<3, 32><<<dim3(n / 96, n / 96), 128>>>(halves, other_halves, c, n));
    MEASURE(hgemm, wmma_padded,
            staged_wmma<3, 40><<<dim3(n / 96, n / 96), 128>>>(halves, other_halves, c, n));
    MEASURE(hgemm, mma_direct,
            direct_mma<<<dim3(n / 32, n / 64), 128>>>((unsigned *)bfloats,
                                                      (unsigned *)other_bfloats, c, n));
    MEASURE(hgemm, mma_padded,
            padded_mma<<<dim3(n / 128, n / 128), 256>>>(bfloats, other_bfloats, c, n));
    MEASURE(hgemm, wgmma_small,
            filled_wgmma<32><<<dim3(n / 32, n / 64), 128>>>(bfloats, other_bfloats, c, n));
    MEASURE(hgemm, wgmma_wide,
            filled_wgmma<192><<<dim3(n / 192, n / 64), 128>>>(bfloats, other_bfloats, c, n));
    MEASURE(batched, plain, batched_plain<<<N / 256, 256>>>(halves, other_halves, c));
    MEASURE(batched, wmma, batched_wmma<<<N / 256 / 8, 256>>>(halves, other_halves, c));
    MEASURE(scores, sharp, score_points<false><<<2048, 128>>>(bfloats, other_bfloats, c, 4096));
    MEASURE(scores, smooth, score_points<true><<<2048, 128>>>(bfloats, other_bfloats, c, 4096));
}
