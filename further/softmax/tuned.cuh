// The end of softmax's ladder. Advanced, and safe to skip.
#pragma once

#include "kernels.cuh"

// ---- tuned
// `online` reads its row twice, and long rows have left the caches by the second time. Here a block
// holds the row in its threads' registers. Memory is read once and written once, as in a copy.

enum { MOST_THREADS = 512 };

// Each thread brings its own maximum, and a sum that is relative to it. It gets back what to
// multiply its exponentials by.
static __device__ float scale_in_block(float most, float sum) {
    __shared__ float2 of_warps[MOST_THREADS / WARP];
    const unsigned lane = threadIdx.x % WARP;
    float of_all = max_in_warp(most);
    sum = sum_in_warp(sum * __expf(most - of_all));
    if (blockDim.x > WARP) {
        if (lane == 0) of_warps[threadIdx.x / WARP] = make_float2(of_all, sum);
        __syncthreads();
        const float2 other = lane < blockDim.x / WARP ? of_warps[lane] : make_float2(LOWEST, 0);
        of_all = max_in_warp(other.x);
        sum = sum_in_warp(other.y * __expf(other.x - of_all));
    }
    return __expf(most - of_all) * reciprocal_or_zero(sum);
}

// A thread holds FOURS float4s. Those must be aligned and a row need not be, so they count from
// up to three places before the row's start.
template <int FOURS> static __global__ void __launch_bounds__(MOST_THREADS) softmax_tuned(Job job) {
    const size_t start = (size_t)blockIdx.x * job.columns;
    const float *in = job.in + start;
    float *out = job.out + start, most = LOWEST, sum = 0;
    const int first = 4 * threadIdx.x - (int)(start % 4), stride = 4 * blockDim.x;

    alignas(16) float values[FOURS][4];
#pragma unroll
    for (int f = 0; f < FOURS; f++) {
        const int i = first + f * stride;
        if (i >= 0 && i + 4 <= job.columns)
            *(float4 *)values[f] = *(const float4 *)&in[i];
        else
            for (int j = 0; j < 4; j++)
                values[f][j] = i + j >= 0 && i + j < job.columns ? in[i + j] : -INFINITY;
    }
#pragma unroll
    for (int i = 0; i < 4 * FOURS; i++)
        most = fmaxf(most, values[i / 4][i % 4]);
#pragma unroll
    for (int i = 0; i < 4 * FOURS; i++)
        sum += values[i / 4][i % 4] = __expf(values[i / 4][i % 4] - most);

    const float scale = scale_in_block(most, sum);
#pragma unroll
    for (int f = 0; f < FOURS; f++) {
        const int i = first + f * stride;
        for (int j = 0; j < 4; j++)
            values[f][j] *= scale;
        if (i >= 0 && i + 4 <= job.columns)
            *(float4 *)&out[i] = *(float4 *)values[f];
        else
            for (int j = 0; j < 4; j++)
                if (i + j >= 0 && i + j < job.columns) out[i + j] = values[f][j];
    }
}

// A row that no block can hold is read twice, as in `online`, but by a whole block.
static __global__ void softmax_long_rows(Job job) {
    const float *in = job.in + (size_t)blockIdx.x * job.columns;
    float *out = job.out + (size_t)blockIdx.x * job.columns, most = LOWEST, sum = 0;
#pragma unroll 8
    for (int i = threadIdx.x; i < job.columns; i += MOST_THREADS) {
        const float value = in[i], larger = fmaxf(most, value);
        sum = sum * __expf(most - larger) + __expf(value - larger);
        most = larger;
    }
    const float scale = scale_in_block(most, sum);
#pragma unroll 8
    for (int i = threadIdx.x; i < job.columns; i += MOST_THREADS)
        out[i] = __expf(in[i] - most) * scale;
}

// Returns false if a block of such threads cannot hold a row.
template <int FOURS> static bool launch_if_it_fits(Job *job) {
    const size_t places = job->columns + (job->columns % 4 ? 3 : 0);
    const unsigned threads = WARP * blocks_for(places, (size_t)4 * FOURS * WARP);
    if (threads <= MOST_THREADS) softmax_tuned<FOURS><<<job->rows, threads>>>(*job);
    return threads <= MOST_THREADS;
}

static void launch_tuned(Job *job) {
    if (job->columns <= 2 * WARP)
        launch_online(job); // a block for so little would cost more than it saves
    else if (!launch_if_it_fits<4>(job) && !launch_if_it_fits<12>(job) &&
             !launch_if_it_fits<25>(job))
        softmax_long_rows<<<job->rows, MOST_THREADS>>>(*job);
    HANDLE_ERROR(cudaGetLastError());
}
