// All three gradients from one reading of x and dy.
#pragma once

#include "kernels.cuh"

// ---- one-pass
// `parts` reads x and dy in both of its kernels, two bytes at a time. Here a warp holds a row in
// registers, and goes on to further rows. A lane has the same columns in all of them, so it can
// keep those columns' sums too.

enum { SPAN = 32 * 8, MOST_SPANS = 8 }; // a warp's lanes take 8 columns each

template <int SPANS> struct Row {
    Eight<bf16> x[SPANS], dy[SPANS], dx[SPANS];
    Moments moments;

    __device__ __forceinline__ float normed(int span, int i) const {
        return (x[span][i] - moments.mean) * moments.scale;
    }
};

static __device__ int column_of(int span) {
    return span * SPAN + (int)lane_index() * 8;
}

// Past the last column dy is 0, which adds nothing to any sum.
template <int SPANS>
static __device__ __forceinline__ Row<SPANS> load_row(const Tensors &t, size_t row) {
    Row<SPANS> loaded = {{}, {}, {}, t.moments[row]};
#pragma unroll
    for (int span = 0; span < SPANS; span++) {
        if (column_of(span) >= t.columns) break;
        const size_t at = row * t.columns + column_of(span);
        loaded.x[span] = load_eight(&t.x[at]);
        loaded.dy[span] = load_eight(&t.dy[at]);
        if (t.adds_to_dx) loaded.dx[span] = load_eight(&t.dx[at]);
    }
    return loaded;
}

template <int SPANS> struct ColumnSums { float d_gain[SPANS][8], d_bias[SPANS][8]; };

template <int SPANS>
static __device__ __forceinline__ void take_row(const Tensors &t, size_t row, const float *gain,
                                                ColumnSums<SPANS> &sums) {
    const Row<SPANS> r = load_row<SPANS>(t, row);
    float sum = 0, along = 0;
#pragma unroll
    for (int span = 0; span < SPANS; span++) {
        const Eight<float> gains = load_eight(&gain[column_of(span)]);
        for (int i = 0; i < 8; i++) {
            const float dy = r.dy[span][i], product = dy * r.normed(span, i);
            sums.d_gain[span][i] += product;
            sums.d_bias[span][i] += dy;
            sum += dy * gains[i];
            along += product * gains[i];
        }
    }
    sum = sum_in_warp(sum) / t.columns;
    along = sum_in_warp(along) / t.columns;
#pragma unroll
    for (int span = 0; span < SPANS; span++) {
        if (column_of(span) >= t.columns) break;
        Eight<float> dx = load_eight(&gain[column_of(span)]);
        for (int i = 0; i < 8; i++)
            dx.values[i] = r.dx[span][i] + r.moments.scale * (r.dy[span][i] * dx[i] - sum -
                                                              r.normed(span, i) * along);
        store_eight(&t.dx[row * t.columns + column_of(span)], dx);
    }
}

// The warps take turns to add their sums, so that the order is always the same.
template <int SPANS>
static __device__ __forceinline__ void store_part(const ColumnSums<SPANS> &sums, float *part,
                                                  int columns) {
    __shared__ Eight<float> of_block[2][SPANS * 32];
    for (unsigned warp = 0; warp < WARPS; warp++) {
#pragma unroll
        for (int span = 0; span < SPANS; span++) {
            if (warp != threadIdx.x / 32 || column_of(span) >= columns) break;
#pragma unroll
            for (int which = 0; which < 2; which++) {
                Eight<float> &place = of_block[which][column_of(span) / 8];
                Eight<float> total = warp == 0 ? Eight<float>{} : place;
                for (int i = 0; i < 8; i++)
                    total.values[i] += (which == 0 ? sums.d_gain : sums.d_bias)[span][i];
                place = total;
                if (warp == WARPS - 1) store_eight(&part[which * columns + column_of(span)], total);
            }
        }
        __syncthreads();
    }
}

// Blocks on each multiprocessor: as many as leave a lane the registers for its columns.
static constexpr __host__ __device__ int blocks_with(int spans) {
    return spans == 1 ? 4 : spans <= 3 ? 2 : 1;
}

template <int SPANS>
static __global__ void __launch_bounds__(THREADS, blocks_with(SPANS))
    all_gradients(Tensors t, float *parts) {
    __shared__ __align__(16) float gain[SPANS * SPAN];
    for (int column = threadIdx.x; column < SPANS * SPAN; column += THREADS)
        gain[column] = column < t.columns ? t.gain[column] : 0;
    __syncthreads();

    ColumnSums<SPANS> sums = {};
    for (size_t row = blockIdx.x * WARPS + threadIdx.x / 32; row < (size_t)t.rows;
         row += gridDim.x * WARPS)
        take_row(t, row, gain, sums);
    store_part(sums, &parts[(size_t)blockIdx.x * 2 * t.columns], t.columns);
}

template <int SPANS> static void launch_with(Job *job) {
    const Tensors t = job->tensors;
    const int blocks = min(min(blocks_with(SPANS) * job->multiprocessors, (int)MOST_PARTS),
                           (int)blocks_for(t.rows, WARPS));
    all_gradients<SPANS><<<blocks, THREADS>>>(t, job->parts);
    add_parts(job->parts, blocks, t.d_gain, 2 * (size_t)t.columns);
}

static bool fits_in_a_warp(int columns) {
    return columns % 8 == 0 && columns <= MOST_SPANS * SPAN;
}

static void launch_one_pass(Job *job) {
    switch (blocks_for(job->tensors.columns, SPAN)) {
    case 1: return launch_with<1>(job);
    case 2:
    case 3: return launch_with<3>(job);
    case 4:
    case 5: return launch_with<5>(job);
    default: return launch_with<MOST_SPANS>(job);
    }
}

// ---- tuned

static void launch_tuned(Job *job) {
    (fits_in_a_warp(job->tensors.columns) ? launch_one_pass : launch_parts)(job);
}
