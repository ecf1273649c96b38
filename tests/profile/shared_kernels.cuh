// Ways of reaching shared and constant memory.
#pragma once

#include "global_kernels.cuh"

template <class T, int STRIDE> __global__ void strided_shared(const T *in, T *out) {
    __shared__ T cells[64 * STRIDE];
    cells[threadIdx.x * STRIDE] = in[GLOBAL_INDEX];
    __syncthreads();
    out[GLOBAL_INDEX] = cells[(63 - threadIdx.x) * STRIDE];
}

KERNEL(shared_broadcast) {
    __shared__ float cells[256];
    cells[threadIdx.x] = in[GLOBAL_INDEX];
    __syncthreads();
    out[GLOBAL_INDEX] = cells[n % 256] + cells[threadIdx.x / 8];
}

KERNEL(shared_lookup) {
    extern __shared__ float table[];
    table[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    out[GLOBAL_INDEX] = table[keys[GLOBAL_INDEX] % 256];
}

KERNEL(shared_pairs) {
    __shared__ float cells[512];
    cells[threadIdx.x] = in[GLOBAL_INDEX];
    cells[threadIdx.x + 256] = in[GLOBAL_INDEX + 4096];
    __syncthreads();
    out[GLOBAL_INDEX] = cells[2 * threadIdx.x] + cells[2 * threadIdx.x + 1];
}

KERNEL(shared_structs) {
    __shared__ Point points[256];
    points[threadIdx.x] = {in[GLOBAL_INDEX], 1, 2};
    __syncthreads();
    const Point other = points[255 - threadIdx.x];
    out[GLOBAL_INDEX] = other.x * other.y + other.z;
}

KERNEL(shared_halo) {
    __shared__ float cells[256 + 6];
    const int t = threadIdx.x, i = GLOBAL_INDEX + 3;
    cells[t + 3] = in[i];
    if (t < 3) {
        cells[t] = in[i - 3];
        cells[t + 259] = in[i + 256];
    }
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 7; k++)
        sum += cells[t + k];
    out[GLOBAL_INDEX] = sum;
}

#define REDUCTION(name, ...)                                                                       \
    KERNEL(name) {                                                                                 \
        __shared__ float s[256];                                                                   \
        const unsigned t = threadIdx.x;                                                            \
        s[t] = in[GLOBAL_INDEX];                                                                   \
        __syncthreads();                                                                           \
        __VA_ARGS__                                                                                \
        if (t == 0) out[blockIdx.x] = s[0];                                                        \
    }

REDUCTION(
    reduce_by_modulo, for (unsigned gap = 1; gap < blockDim.x; gap *= 2) {
        if (t % (2 * gap) == 0) s[t] += s[t + gap];
        __syncthreads();
    })

REDUCTION(
    reduce_strided, for (unsigned gap = 1; gap < blockDim.x; gap *= 2) {
        if (2 * gap * t < blockDim.x) s[2 * gap * t] += s[2 * gap * t + gap];
        __syncthreads();
    })

REDUCTION(
    reduce_by_halves, for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
        if (t < half) s[t] += s[t + half];
        __syncthreads();
    })

KERNEL(scan_by_doubling) {
    __shared__ float s[256];
    s[threadIdx.x] = in[GLOBAL_INDEX];
    for (unsigned gap = 1; gap < blockDim.x; gap *= 2) {
        __syncthreads();
        const float before = threadIdx.x >= gap ? s[threadIdx.x - gap] : 0;
        __syncthreads();
        s[threadIdx.x] += before;
    }
    out[GLOBAL_INDEX] = s[threadIdx.x];
}

KERNEL(bitonic_sort) {
    __shared__ float s[256];
    const unsigned t = threadIdx.x;
    s[t] = in[keys[GLOBAL_INDEX]];
    for (unsigned run = 2; run <= blockDim.x; run *= 2) {
        for (unsigned gap = run / 2; gap > 0; gap /= 2) {
            __syncthreads();
            if ((t ^ gap) > t && (s[t] > s[t ^ gap]) == !(t & run)) {
                const float own = s[t];
                s[t] = s[t ^ gap];
                s[t ^ gap] = own;
            }
        }
    }
    __syncthreads();
    out[GLOBAL_INDEX] = s[t];
}

__constant__ float weights[16];

KERNEL(constant_filter) {
    float sum = 0;
    for (int k = 0; k < 5; k++)
        sum += weights[k] * in[GLOBAL_INDEX + k];
    out[GLOBAL_INDEX] = sum + weights[threadIdx.x % 16];
}

KERNEL(global_histogram) {
    atomicAdd(&out[keys[GLOBAL_INDEX] % 16], in[GLOBAL_INDEX]);
}

// ---- Two dimensions: 2x2 blocks of 32x32, or 4x4 of 16x16

template <int TILE, int PAD> KERNEL(transpose_tiled) {
    __shared__ float tile[TILE][TILE + PAD];
    tile[threadIdx.y][threadIdx.x] = in[GRID_Y * SIDE + GRID_X];
    __syncthreads();
    out[(blockIdx.x * TILE + threadIdx.y) * SIDE + blockIdx.y * TILE + threadIdx.x] =
        tile[threadIdx.x][threadIdx.y];
}

template <int TILE, bool BY_COLUMNS> KERNEL(matmul_tiled) {
    __shared__ float a[TILE][TILE], b[TILE][TILE];
    const int x = BY_COLUMNS ? threadIdx.y : threadIdx.x,
              y = BY_COLUMNS ? threadIdx.x : threadIdx.y;
    const int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int first = 0; first < SIDE; first += TILE) {
        a[y][x] = in[row * SIDE + first + x];
        b[y][x] = in[8192 + (first + y) * SIDE + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += a[y][k] * b[k][x];
        __syncthreads();
    }
    out[row * SIDE + column] = sum;
}
