// Kernels that the model was fitted to, which mostly move data.
#pragma once
#include "corpus.cuh"

__global__ void add_one_each(const float *x, const float *y, float *sum, int n) {
    const int i = thread_x();
    if (i < n) sum[i] = x[i] + y[i];
}
__global__ void add_strided(const float *x, const float *y, float *sum, int n) {
    for (int i = thread_x(); i < n; i += all_threads())
        sum[i] = x[i] + y[i];
}

template <class T> __global__ void copy_one_each(const T *from, T *to) {
    to[thread_x()] = from[thread_x()];
}
__global__ void copy_runs(const float *from, float *to, int run) {
    for (int i = thread_x() * run; i < (thread_x() + 1) * run; i++)
        to[i] = from[i];
}

__global__ void transpose_naive(const float *in, float *out, int n) {
    out[thread_x() * n + thread_y()] = in[thread_y() * n + thread_x()];
}
template <int PAD> __global__ void transpose_tiled(const float *in, float *out, int n) {
    __shared__ float tile[32][32 + PAD];
    for (int row = 0; row < 32; row += 8)
        tile[threadIdx.y + row][threadIdx.x] =
            in[(blockIdx.y * 32 + threadIdx.y + row) * n + blockIdx.x * 32 + threadIdx.x];
    __syncthreads();
    for (int row = 0; row < 32; row += 8)
        out[(blockIdx.x * 32 + threadIdx.y + row) * n + blockIdx.y * 32 + threadIdx.x] =
            tile[threadIdx.x][threadIdx.y + row];
}

__global__ void sum_by_atomics(const float *in, float *total) {
    atomicAdd(total, in[thread_x()]);
}
__global__ void sum_interleaved(const float *in, float *totals) {
    __shared__ float partial[256];
    const unsigned t = threadIdx.x;
    partial[t] = in[thread_x()];
    __syncthreads();
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        if (t % (2 * step) == 0) partial[t] += partial[t + step];
        __syncthreads();
    }
    if (t == 0) totals[blockIdx.x] = partial[0];
}
__global__ void sum_by_shuffles(const float *in, float *total, int n) {
    float sum = 0;
    for (int i = thread_x(); i < n; i += all_threads())
        sum += in[i];
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

__global__ void histogram_global(const int *in, int *bins, int mask) {
    atomicAdd(&bins[in[thread_x()] & mask], 1);
}
__global__ void histogram_private(const int *in, int *bins, int n) {
    __shared__ int own[256];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = thread_x(); i < n; i += all_threads())
        atomicAdd(&own[in[i] & 255], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

const int RADIUS = 8;
__constant__ float taps[2 * RADIUS + 1];
__global__ void stencil_global(const float *in, const float *weights, float *out, int n,
                               int radius) {
    const int i = thread_x();
    float sum = 0;
    for (int j = -radius; j <= radius; j++)
        if (i + j >= 0 && i + j < n) sum += in[i + j] * weights[j + radius];
    out[i] = sum;
}
__global__ void stencil_constant(const float *in, float *out, int n) {
    const int i = thread_x();
    if (i < RADIUS || i >= n - RADIUS) return;
    float sum = 0;
    for (int j = -RADIUS; j <= RADIUS; j++)
        sum += in[i + j] * taps[j + RADIUS];
    out[i] = sum;
}
__global__ void stencil_shared(const float *in, float *out, int n) {
    __shared__ float tile[256 + 2 * RADIUS];
    for (int t = threadIdx.x; t < 256 + 2 * RADIUS; t += 256) {
        const int i = blockIdx.x * 256 + t - RADIUS;
        tile[t] = i >= 0 && i < n ? in[i] : 0;
    }
    __syncthreads();
    float sum = 0;
    for (int j = 0; j <= 2 * RADIUS; j++)
        sum += tile[threadIdx.x + j] * taps[j];
    out[thread_x()] = sum;
}

__global__ void gather(const float *table, const int *index, float *out, int mask) {
    out[thread_x()] = table[index[thread_x()] & mask];
}
__global__ void scatter(const float *in, const int *index, float *table) {
    table[index[thread_x()]] = in[thread_x()];
}

struct Particle {
    float x, y, z, vx, vy, vz, mass, charge;
};
__global__ void move_structs(Particle *all, float dt) {
    Particle &p = all[thread_x()];
    p.x += p.vx * dt;
    p.y += p.vy * dt;
    p.z += p.vz * dt;
}
__global__ void move_arrays(float *place, const float *speed, int n, float dt) {
    for (int axis = 0; axis < 3; axis++)
        place[axis * n + thread_x()] += speed[axis * n + thread_x()] * dt;
}
__global__ void move_vectors(float4 *place, const float4 *speed, float dt) {
    const float4 p = place[thread_x()], v = speed[thread_x()];
    place[thread_x()] = make_float4(p.x + v.x * dt, p.y + v.y * dt, p.z + v.z * dt, p.w);
}

__global__ void sparse_by_threads(const float *values, const int *columns, const float *x, float *y,
                                  int length) {
    float sum = 0;
    for (int i = thread_x() * length; i < (thread_x() + 1) * length; i++)
        sum += values[i] * x[columns[i] & 0x3ffff];
    y[thread_x()] = sum;
}
__global__ void sparse_by_warps(const float *values, const int *columns, const float *x, float *y,
                                int length) {
    const int row = thread_x() / 32;
    float sum = 0;
    for (int i = row * length + threadIdx.x % 32; i < (row + 1) * length; i += 32)
        sum += values[i] * x[columns[i] & 0x3ffff];
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0) y[row] = sum;
}
__global__ void sparse_by_columns(const float *values, const int *columns, const float *x, float *y,
                                  int length) {
    float sum = 0;
    for (int j = 0; j < length; j++) {
        const int i = j * all_threads() + thread_x();
        sum += values[i] * x[columns[i] & 0x3ffff];
    }
    y[thread_x()] = sum;
}

__global__ void columns_in_memory(const float *table, float *sums, int n) {
    sums[thread_x()] = 0;
    for (int row = 0; row < n; row++)
        sums[thread_x()] += table[row * n + thread_x()];
}
__global__ void columns_in_register(const float *table, float *sums, int n) {
    float sum = 0;
    for (int row = blockIdx.y; row < n; row += gridDim.y)
        sum += table[row * n + thread_x()];
    atomicAdd(&sums[thread_x()], sum);
}

__global__ void search_sorted(const float *table, const float *wanted, int *found, int n) {
    const float value = wanted[thread_x()] * (float)n;
    int low = 0, high = n;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (table[middle] + (float)middle <= value)
            low = middle;
        else
            high = middle;
    }
    found[thread_x()] = low;
}
__global__ void follow_links(const int *next, int *ends, int hops) {
    int at = thread_x();
    for (int hop = 0; hop < hops; hop++)
        at = next[at];
    ends[thread_x()] = at;
}

template <int WORDS> __global__ void reverse_blocks(const float *in, float *out) {
    __shared__ float stage[WORDS];
    stage[threadIdx.x] = in[thread_x()];
    __syncthreads();
    out[thread_x()] = stage[blockDim.x - 1 - threadIdx.x];
}

static void measure_fitted_memory() {
    MEASURE(add, one_each, add_one_each<<<N / 4 / 256, 256>>>(a, b, c, N / 4));
    MEASURE(add, few_blocks, add_strided<<<64, 128>>>(a, b, c, N / 4));
    MEASURE(add, one_block, add_strided<<<1, 256>>>(a, b, c, N / 4));
    MEASURE(small_add, one_each, add_one_each<<<40, 256>>>(a, b, c, 10000));
    MEASURE(small_add, one_warp, add_strided<<<1, 32>>>(a, b, c, 10000));
    MEASURE(small_add, one_thread, add_strided<<<1, 1>>>(a, b, c, 10000));
    MEASURE(copy, vectors, copy_one_each<<<N / 4 / 256, 256>>>((float4 *)a, (float4 *)c));
    MEASURE(copy, runs, copy_runs<<<N / 16 / 256, 256>>>(a, c, 16));
    MEASURE(copy, small_blocks, copy_one_each<<<N / 32, 32>>>(a, c));
    MEASURE(transpose, naive, transpose_naive<<<dim3(128, 512), dim3(32, 8)>>>(a, c, SIDE));
    MEASURE(transpose, tiled, transpose_tiled<0><<<dim3(128, 128), dim3(32, 8)>>>(a, c, SIDE));
    MEASURE(transpose, padded, transpose_tiled<1><<<dim3(128, 128), dim3(32, 8)>>>(a, c, SIDE));
    MEASURE(sum, atomics, sum_by_atomics<<<N / 4 / 256, 256>>>(a, c));
    MEASURE(sum, interleaved, sum_interleaved<<<N / 4 / 256, 256>>>(a, c));
    MEASURE(sum, shuffles, sum_by_shuffles<<<512, 256>>>(a, c, N / 4));
    MEASURE(histogram, global, histogram_global<<<N / 256, 256>>>(keys, counts, 255));
    MEASURE(histogram, many_bins, histogram_global<<<N / 256, 256>>>(keys, counts, 0xffff));
    MEASURE(histogram, private, histogram_private<<<1024, 256>>>(keys, counts, N));
    MEASURE(stencil, global, stencil_global<<<N / 256, 256>>>(a, b, c, N, RADIUS));
    MEASURE(stencil, constant, stencil_constant<<<N / 256, 256>>>(a, c, N));
    MEASURE(stencil, shared, stencil_shared<<<N / 256, 256>>>(a, c, N));
    MEASURE(permute, small_table, gather<<<N / 256, 256>>>(a, keys, c, 1023));
    MEASURE(permute, gather, gather<<<N / 256, 256>>>(a, keys, c, N - 1));
    MEASURE(permute, scatter, scatter<<<N / 256, 256>>>(a, keys, c));
    MEASURE(move, structs, move_structs<<<N / 8 / 256, 256>>>((Particle *)c, 0.1f));
    MEASURE(move, arrays, move_arrays<<<N / 8 / 256, 256>>>(c, a, N / 8, 0.1f));
    MEASURE(move, vectors, move_vectors<<<N / 8 / 256, 256>>>((float4 *)c, (float4 *)a, 0.1f));
    MEASURE(sparse, threads, sparse_by_threads<<<N / 64 / 256, 256>>>(a, keys, b, c, 64));
    MEASURE(sparse, warps, sparse_by_warps<<<N / 64 / 8, 256>>>(a, keys, b, c, 64));
    MEASURE(sparse, columns, sparse_by_columns<<<N / 64 / 256, 256>>>(a, keys, b, c, 64));
    MEASURE(columns, in_memory, columns_in_memory<<<16, 256>>>(a, c, SIDE));
    MEASURE(columns, in_register, columns_in_register<<<16, 256>>>(a, c, SIDE));
    MEASURE(columns, split, columns_in_register<<<dim3(16, 64), 256>>>(a, c, SIDE));
    MEASURE(search, small_table, search_sorted<<<4096, 256>>>(a, b, counts, 1024));
    MEASURE(search, large_table, search_sorted<<<4096, 256>>>(a, b, counts, N));
    MEASURE(search, links, follow_links<<<4, 64>>>(keys, counts, 1000));
    MEASURE(reverse, large_stage, reverse_blocks<12288><<<N / 4 / 32, 32>>>(a, c));
    MEASURE(reverse, large_block, reverse_blocks<1024><<<N / 4 / 1024, 1024>>>(a, c));
    MEASURE(reverse, fitting, reverse_blocks<256><<<N / 4 / 256, 256>>>(a, c));
}
