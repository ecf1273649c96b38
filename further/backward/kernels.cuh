// The backward pass of layer normalisation. Forward, each row was
//
//     normed = (x - mean) * scale        y = normed * gain + bias
//
// Given dy, the loss's gradient by y, the chain rule gives
//
//     d_bias += dy                       summed down each column
//     d_gain += dy * normed              the same
//     dx = scale * (g - mean of g - normed * mean of (g * normed)),   where g = dy * gain
//
// So dx needs sums along rows, and the weights' gradients need sums down columns.
#pragma once

#include "common/demo.cuh"
#include "common/ptx/eight.cuh"

// What the forward pass kept of a row. `scale` is 1 over its standard deviation.
struct __align__(8) Moments {
    float mean, scale;
};

// This lesson's values are bfloat16s. Training also uses floats.
template <typename Value> struct TensorsOf {
    int rows, columns;
    const Value *x, *dy;
    const float *gain;
    const Moments *moments;
    Value *dx;
    float *d_gain, *d_bias;  // which follows d_gain in memory. Both already hold other gradients
    bool adds_to_dx = false; // in a whole model, x has other uses too
};
typedef TensorsOf<bf16> Tensors;

struct Job {
    Tensors tensors;
    float *parts; // room for MOST_PARTS copies of d_gain and d_bias
    int multiprocessors;
};

enum { WARPS = 8, THREADS = 32 * WARPS, MOST_PARTS = 512 };

// Every lane gets the sum.
static __device__ float sum_in_warp(float value) {
    for (int gap = 16; gap > 0; gap /= 2)
        value += __shfl_xor_sync(~0u, value, gap);
    return value;
}

template <typename Value>
static __device__ float normed_at(const TensorsOf<Value> &t, size_t row, int column) {
    return ((float)t.x[row * t.columns + column] - t.moments[row].mean) * t.moments[row].scale;
}

// dx, with a warp for each row.
template <typename Value> static __global__ void input_gradients(TensorsOf<Value> t) {
    const size_t row = (size_t)blockIdx.x * WARPS + threadIdx.x / 32, start = row * t.columns;
    if (row >= (size_t)t.rows) return;
    float sum = 0, along = 0;
    for (int column = threadIdx.x % 32; column < t.columns; column += 32) {
        const float g = (float)t.dy[start + column] * t.gain[column];
        sum += g;
        along += g * normed_at(t, row, column);
    }
    sum = sum_in_warp(sum) / t.columns;
    along = sum_in_warp(along) / t.columns;
    for (int column = threadIdx.x % 32; column < t.columns; column += 32) {
        const float g = (float)t.dy[start + column] * t.gain[column];
        const float dx = t.moments[row].scale * (g - sum - normed_at(t, row, column) * along);
        t.dx[start + column] = Value(t.adds_to_dx ? dx + (float)t.dx[start + column] : dx);
    }
}

template <typename Value> static void find_input_gradients(TensorsOf<Value> t) {
    input_gradients<<<blocks_for(t.rows, WARPS), THREADS>>>(t);
}

// ---- atomics
// Every row used every weight, so every row adds to its gradient. A block takes a row.

static __global__ void weight_gradients_by_atomics(Tensors t) {
    for (int column = threadIdx.x; column < t.columns; column += blockDim.x) {
        const float dy = t.dy[(size_t)blockIdx.x * t.columns + column];
        atomicAdd(&t.d_gain[column], dy * normed_at(t, blockIdx.x, column));
        atomicAdd(&t.d_bias[column], dy);
    }
}

static void launch_atomics(Job *job) {
    find_input_gradients(job->tensors);
    weight_gradients_by_atomics<<<job->tensors.rows, THREADS>>>(job->tensors);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- parts
// All those atomics queue for the same few addresses, and their order changes the rounding from run
// to run. Here a thread sums a column over some of the rows, and a second kernel adds up the parts.

template <typename Value> static __global__ void sum_columns(TensorsOf<Value> t, float *parts) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (column >= t.columns) return;
    float d_gain = 0, d_bias = 0;
    for (size_t row = blockIdx.y; row < (size_t)t.rows; row += gridDim.y) {
        const float dy = t.dy[row * t.columns + column];
        d_gain += dy * normed_at(t, row, column);
        d_bias += dy;
    }
    float *part = &parts[(size_t)blockIdx.y * 2 * t.columns];
    part[column] = d_gain;
    part[t.columns + column] = d_bias;
}

// totals += the sum of `count` parts, always in the same order. The threads along y share the
// parts.
static __global__ void sum_parts(const float *parts, int count, float *totals, size_t length) {
    __shared__ float shares[1024];
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const bool stores = threadIdx.y == 0 && i < length;
    float sum = stores ? totals[i] : 0;
    for (int first = threadIdx.y; first < count && i < length; first += 8 * blockDim.y) {
        float loaded[8]; // all the loads start before the first is needed
        for (int j = 0, part = first; j < 8; j++, part += blockDim.y)
            loaded[j] = part < count ? parts[part * length + i] : 0;
        for (const float value : loaded)
            sum += value;
    }
    shares[threadIdx.y * blockDim.x + threadIdx.x] = sum;
    __syncthreads();
    if (!stores) return;
    for (unsigned y = 1; y < blockDim.y; y++)
        sum += shares[y * blockDim.x + threadIdx.x];
    totals[i] = sum;
}

static void add_parts(const float *parts, int count, float *totals, size_t length) {
    const dim3 threads = count <= 16 ? dim3(THREADS) : dim3(32, 32);
    sum_parts<<<blocks_for(length, threads.x), threads>>>(parts, count, totals, length);
    HANDLE_ERROR(cudaGetLastError());
}

template <typename Value> static void run_in_two_passes(TensorsOf<Value> t, float *parts) {
    const dim3 blocks(blocks_for(t.columns, THREADS),
                      min(blocks_for(t.rows, 16), (unsigned)MOST_PARTS));
    find_input_gradients(t);
    sum_columns<<<blocks, THREADS>>>(t, parts);
    add_parts(parts, blocks.y, t.d_gain, 2 * (size_t)t.columns);
}

static void launch_parts(Job *job) {
    run_in_two_passes(job->tensors, job->parts);
}

// ---- overwrites: WRONG ON PURPOSE
// It stores each row's share of the gradient, as a forward pass would. Only one row's is left.

static __global__ void weight_gradients_stored(Tensors t) {
    for (int column = threadIdx.x; column < t.columns; column += blockDim.x) {
        const float dy = t.dy[(size_t)blockIdx.x * t.columns + column];
        t.d_gain[column] = dy * normed_at(t, blockIdx.x, column);
        t.d_bias[column] = dy;
    }
}

static void launch_overwrites(Job *job) {
    find_input_gradients(job->tensors);
    weight_gradients_stored<<<job->tensors.rows, THREADS>>>(job->tensors);
    HANDLE_ERROR(cudaGetLastError());
}
