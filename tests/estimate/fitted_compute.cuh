// Kernels that the model was fitted to, which mostly compute.
#pragma once
#include <mma.h>

#include "corpus.cuh"

template <class T, bool IS_COALESCED>
__global__ void matmul_naive(const T *x, const T *y, float *z, int n) {
    const int row = IS_COALESCED ? thread_y() : thread_x(),
              column = IS_COALESCED ? thread_x() : thread_y();
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += (float)x[row * n + k] * (float)y[k * n + column];
    z[row * n + column] = sum;
}
template <int TILE> __global__ void matmul_tiled(const float *x, const float *y, float *z, int n) {
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        left[threadIdx.y][threadIdx.x] = x[thread_y() * n + start + threadIdx.x];
        right[threadIdx.y][threadIdx.x] = y[(start + threadIdx.y) * n + thread_x()];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += left[threadIdx.y][k] * right[k][threadIdx.x];
        __syncthreads();
    }
    z[thread_y() * n + thread_x()] = sum;
}
template <int EACH>
__global__ void matmul_registers(const float *x, const float *y, float *z, int n) {
    const int TILE = 16 * EACH, DEPTH = 8, across = threadIdx.x % 16 * EACH,
              down = threadIdx.x / 16 * EACH;
    __shared__ float left[TILE][DEPTH], right[DEPTH][TILE];
    float sums[EACH][EACH] = {};
    for (int start = 0; start < n; start += DEPTH) {
        for (int i = threadIdx.x; i < TILE * DEPTH; i += 256) {
            left[i / DEPTH][i % DEPTH] = x[(blockIdx.y * TILE + i / DEPTH) * n + start + i % DEPTH];
            right[i / TILE][i % TILE] = y[(start + i / TILE) * n + blockIdx.x * TILE + i % TILE];
        }
        __syncthreads();
        for (int k = 0; k < DEPTH; k++) {
            float column[EACH], row[EACH];
            for (int i = 0; i < EACH; i++)
                column[i] = left[down + i][k];
            for (int j = 0; j < EACH; j++)
                row[j] = right[k][across + j];
            for (int i = 0; i < EACH; i++)
                for (int j = 0; j < EACH; j++)
                    sums[i][j] += column[i] * row[j];
        }
        __syncthreads();
    }
    for (int i = 0; i < EACH; i++)
        for (int j = 0; j < EACH; j++)
            z[(blockIdx.y * TILE + down + i) * n + blockIdx.x * TILE + across + j] = sums[i][j];
}
template <int EACH> __global__ void matmul_wmma(const half *x, const half *y, float *z, int n) {
    using namespace nvcuda::wmma;
    const size_t row = (size_t)thread_y() * 16 * EACH, column = (size_t)thread_x() / 32 * 16 * EACH,
                 width = n;
    fragment<matrix_a, 16, 16, 16, half, row_major> left[EACH];
    fragment<matrix_b, 16, 16, 16, half, row_major> right[EACH];
    fragment<accumulator, 16, 16, 16, float> sums[EACH * EACH];
    for (int i = 0; i < EACH * EACH; i++)
        fill_fragment(sums[i], 0.0f);
    for (int k = 0; k < n; k += 16) {
        for (size_t i = 0; i < EACH; i++) {
            load_matrix_sync(left[i], x + (row + 16 * i) * width + k, n);
            load_matrix_sync(right[i], y + k * width + column + 16 * i, n);
        }
        for (int i = 0; i < EACH * EACH; i++)
            mma_sync(sums[i], left[i / EACH], right[i % EACH], sums[i]);
    }
    for (size_t i = 0; i < (size_t)EACH * EACH; i++)
        store_matrix_sync(z + (row + i / EACH * 16) * width + column + i % EACH * 16, sums[i], n,
                          mem_row_major);
}

template <class Real> __global__ void mandelbrot(int *steps, int n, int most) {
    const Real cx = (Real)thread_x() / n * 3 - 2, cy = (Real)thread_y() / n * 3 - (Real)1.5;
    Real x = 0, y = 0;
    int step = 0;
    while (step < most && x * x + y * y < 4) {
        const Real next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
        step++;
    }
    steps[thread_y() * n + thread_x()] = step;
}

enum Function { SINE, POWER, ROOT };
template <Function F> __global__ void iterate(const float *in, float *out, int steps) {
    float x = in[thread_x()] + 1;
    for (int step = 0; step < steps; step++)
        x = F == SINE    ? sinf(x) + cosf(x)
            : F == POWER ? powf(x, 0.7f) + logf(x + 1)
                         : sqrtf(x) + 1 / (x + 1);
    out[thread_x()] = x;
}

template <int THREADS> __global__ void softmax(const float *in, float *out, int n) {
    const int start = thread_x() / THREADS * n, lane = thread_x() % THREADS;
    float sum = 0;
    for (int i = lane; i < n; i += THREADS)
        sum += expf(in[start + i]);
    if (THREADS > 1) sum = THREADS == 32 ? warp_sum(sum) : block_sum(sum);
    for (int i = lane; i < n; i += THREADS)
        out[start + i] = expf(in[start + i]) / sum;
}

__global__ void scan_by_doubling(const float *in, float *out) {
    __shared__ float sums[512];
    const int t = threadIdx.x;
    sums[t] = in[thread_x()];
    for (int step = 1; step < 512; step *= 2) {
        __syncthreads();
        const float before = t >= step ? sums[t - step] : 0;
        __syncthreads();
        sums[t] += before;
    }
    out[thread_x()] = sums[t];
}
__global__ void scan_by_tree(const float *in, float *out) {
    __shared__ float sums[512];
    const int t = threadIdx.x;
    sums[t] = in[thread_x()];
    for (int step = 1; step < 512; step *= 2) {
        __syncthreads();
        const int i = (t + 1) * 2 * step - 1;
        if (i < 512) sums[i] += sums[i - step];
    }
    for (int step = 128; step > 0; step /= 2) {
        __syncthreads();
        const int i = (t + 1) * 2 * step - 1;
        if (i + step < 512) sums[i + step] += sums[i];
    }
    __syncthreads();
    out[thread_x()] = sums[t];
}
__global__ void scan_by_shuffles(const float *in, float *out) {
    __shared__ float totals[16];
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    float sum = in[thread_x()];
    for (int step = 1; step < 32; step *= 2) {
        const float before = __shfl_up_sync(~0u, sum, step);
        if (lane >= step) sum += before;
    }
    if (lane == 31) totals[warp] = sum;
    __syncthreads();
    for (int i = 0; i < warp; i++)
        sum += totals[i];
    out[thread_x()] = sum;
}

template <class Whole, unsigned FIXED>
__global__ void congruence(const int *in, int *out, Whole modulus, int steps) {
    Whole x = in[thread_x()];
    for (int step = 0; step < steps; step++)
        x = FIXED ? (x * 75 + 74) % (FIXED + !FIXED) : (x * 75 + 74) % modulus;
    out[thread_x()] = (int)x;
}

__global__ void four_ways(const float *in, float *out, int lanes_alike, int steps) {
    const int way = threadIdx.x / lanes_alike % 4;
    float x = in[thread_x()];
    if (way == 0)
        for (int step = 0; step < steps; step++)
            x = x * 0.5f + 1;
    else if (way == 1)
        for (int step = 0; step < steps; step++)
            x = x * x * 0.25f + 0.1f;
    else if (way == 2)
        for (int step = 0; step < steps; step++)
            x = (x + 3) * 0.25f;
    else
        for (int step = 0; step < steps; step++)
            x = fmaxf(x * 0.75f, 0.1f) + 0.1f;
    out[thread_x()] = x;
}

template <class Real> __global__ void polynomial_fixed(const float *in, float *out) {
    const Real x = in[thread_x()];
    Real sum = 0;
    for (int power = 0; power < 256; power++)
        sum = sum * x + (Real)0.5;
    out[thread_x()] = (float)sum;
}
__global__ void polynomial_given(const float *in, const float *terms, float *out, int degree) {
    const float x = in[thread_x()];
    float sum = 0;
    for (int power = 0; power < degree; power++)
        sum = sum * x + terms[power];
    out[thread_x()] = sum;
}

enum Sort { BITONIC, ODD_EVEN, RANK };
static __device__ void order(int *low, int *high) {
    const int first = *low, second = *high;
    if (first > second) *low = second, *high = first;
}
template <Sort HOW> __global__ void sort_blocks(const int *in, int *out) {
    __shared__ int tile[256];
    const int t = threadIdx.x;
    int rank = HOW == RANK ? 0 : t;
    tile[t] = in[thread_x()];
    __syncthreads();
    for (int size = 2; HOW == BITONIC && size <= 256; size *= 2)
        for (int step = size / 2; step > 0; step /= 2) {
            if ((t ^ step) > t)
                order(&tile[t & size ? t ^ step : t], &tile[t & size ? t : t ^ step]);
            __syncthreads();
        }
    for (int phase = 0; HOW == ODD_EVEN && phase < 256; phase++) {
        if (t % 2 == phase % 2 && t < 255) order(&tile[t], &tile[t + 1]);
        __syncthreads();
    }
    for (int i = 0; HOW == RANK && i < 256; i++)
        rank += tile[i] < tile[t];
    out[blockIdx.x * 256 + rank] = tile[t];
}

static void measure_fitted_compute() {
    MEASURE(matmul, naive,
            matmul_naive<float, true><<<dim3(64, 64), dim3(16, 16)>>>(a, b, c, 1024));
    MEASURE(matmul, uncoalesced,
            matmul_naive<float, false><<<dim3(32, 32), dim3(32, 32)>>>(a, b, c, 1024));
    MEASURE(matmul, tiled, matmul_tiled<16><<<dim3(64, 64), dim3(16, 16)>>>(a, b, c, 1024));
    MEASURE(large_matmul, tiled, matmul_tiled<32><<<dim3(128, 128), dim3(32, 32)>>>(a, b, c, SIDE));
    MEASURE(large_matmul, four_by_four, matmul_registers<4><<<dim3(64, 64), 256>>>(a, b, c, SIDE));
    MEASURE(large_matmul, eight_by_eight,
            matmul_registers<8><<<dim3(32, 32), 256>>>(a, b, c, SIDE));
    MEASURE(half_matmul, naive,
            matmul_naive<half, true>
            <<<dim3(64, 256), dim3(32, 8)>>>((half *)a, (half *)b, c, 2048));
    MEASURE(half_matmul, wmma,
            matmul_wmma<1><<<dim3(64, 64), dim3(64, 2)>>>((half *)a, (half *)b, c, 2048));
    MEASURE(half_matmul, four_tiles,
            matmul_wmma<2><<<dim3(32, 32), dim3(64, 2)>>>((half *)a, (half *)b, c, 2048));
    MEASURE(mandelbrot, float,
            mandelbrot<float><<<dim3(128, 128), dim3(16, 16)>>>(counts, 2048, 256));
    MEASURE(mandelbrot, double,
            mandelbrot<double><<<dim3(128, 128), dim3(16, 16)>>>(counts, 2048, 256));
    MEASURE(mandelbrot, tiny_blocks,
            mandelbrot<float><<<dim3(1024, 1024), dim3(2, 2)>>>(counts, 2048, 256));
    MEASURE(functions, sine, iterate<SINE><<<4096, 256>>>(a, c, 64));
    MEASURE(functions, power, iterate<POWER><<<4096, 256>>>(a, c, 64));
    MEASURE(functions, root, iterate<ROOT><<<4096, 256>>>(a, c, 64));
    MEASURE(softmax, threads, softmax<1><<<32, 256>>>(a, c, 1024));
    MEASURE(softmax, warps, softmax<32><<<1024, 256>>>(a, c, 1024));
    MEASURE(softmax, blocks, softmax<256><<<8192, 256>>>(a, c, 1024));
    MEASURE(scan, doubling, scan_by_doubling<<<N / 512, 512>>>(a, c));
    MEASURE(scan, tree, scan_by_tree<<<N / 512, 512>>>(a, c));
    MEASURE(scan, shuffles, scan_by_shuffles<<<N / 512, 512>>>(a, c));
    MEASURE(congruence, constant, congruence<unsigned, 65537><<<4096, 256>>>(keys, counts, 0, 128));
    MEASURE(congruence, variable, congruence<unsigned, 0><<<4096, 256>>>(keys, counts, 65537, 128));
    MEASURE(congruence, wide,
            congruence<size_t, 0><<<4096, 256>>>(keys, counts, 1ul << 40 | 15, 128));
    MEASURE(branches, by_lanes, four_ways<<<4096, 256>>>(a, c, 1, 256));
    MEASURE(branches, by_half_warps, four_ways<<<4096, 256>>>(a, c, 16, 256));
    MEASURE(branches, by_warps, four_ways<<<4096, 256>>>(a, c, 32, 256));
    MEASURE(polynomial, fixed, polynomial_fixed<float><<<16384, 256>>>(a, c));
    MEASURE(polynomial, double, polynomial_fixed<double><<<16384, 256>>>(a, c));
    MEASURE(polynomial, given, polynomial_given<<<16384, 256>>>(a, b, c, 256));
    MEASURE(sort, bitonic, sort_blocks<BITONIC><<<8192, 256>>>(keys, counts));
    MEASURE(sort, odd_even, sort_blocks<ODD_EVEN><<<8192, 256>>>(keys, counts));
    MEASURE(sort, rank, sort_blocks<RANK><<<8192, 256>>>(keys, counts));
}
