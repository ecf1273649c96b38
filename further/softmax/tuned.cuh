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

// A thread holds FOURS float4s. Those must be aligned and a row need not be, so up to three values
// at each end of the row are left over. The first few threads hold one of those each, too.
template <int FOURS> static __global__ void __launch_bounds__(MOST_THREADS) softmax_tuned(Job job) {
    const size_t start = (size_t)blockIdx.x * job.columns;
    const int head = (int)(-start % 4), fours = (job.columns - head) / 4, thread = threadIdx.x;
    const int first = thread / WARP * FOURS * WARP + thread % WARP, left = fours - first;
    const int odd_one = thread < head ? thread : 4 * fours + thread;
    const float4 *in = (const float4 *)(job.in + start + head) + first;
    float4 *out = (float4 *)(job.out + start + head) + first, values[FOURS];

    float odd = odd_one < job.columns ? job.in[start + odd_one] : -INFINITY;
    for (int f = 0; f < FOURS; f++)
        values[f] = f * WARP < left ? in[(size_t)f * WARP]
                                    : make_float4(-INFINITY, -INFINITY, -INFINITY, -INFINITY);
    float most = fmaxf(odd, LOWEST);
    for (const float4 &v : values)
        most = fmaxf(most, fmaxf(fmaxf(v.x, v.y), fmaxf(v.z, v.w)));
    float sum = odd = __expf(odd - most);
    for (float4 &v : values) {
        v = make_float4(__expf(v.x - most), __expf(v.y - most), __expf(v.z - most),
                        __expf(v.w - most));
        sum += (v.x + v.y) + (v.z + v.w);
    }

    const float scale = scale_in_block(most, sum);
    if (odd_one < job.columns) job.out[start + odd_one] = odd * scale;
    for (int f = 0; f < FOURS; f++) {
        const float4 v = values[f];
        if (f * WARP < left)
            out[(size_t)f * WARP] = make_float4(v.x * scale, v.y * scale, v.z * scale, v.w * scale);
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
    const unsigned threads = WARP * blocks_for(job->columns / 4, (size_t)FOURS * WARP);
    if (threads <= MOST_THREADS) softmax_tuned<FOURS><<<job->rows, threads>>>(*job);
    return threads <= MOST_THREADS;
}

static void launch_tuned(Job *job) {
    if (job->columns <= 2 * WARP)
        launch_online(job); // a block for so little would cost more than it saves
    else if (!launch_if_it_fits<2>(job) && !launch_if_it_fits<8>(job) &&
             !launch_if_it_fits<25>(job))
        softmax_long_rows<<<job->rows, MOST_THREADS>>>(*job);
    HANDLE_ERROR(cudaGetLastError());
}
