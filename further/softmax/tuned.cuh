// The end of softmax's ladder. Advanced, and safe to skip.
#pragma once

#include "kernels.cuh"

// ---- A row in registers
// `online` reads its row twice, and long rows have left the caches by the second time. Here a team
// of threads holds the row in its registers. Memory is read once and written once, as in a copy.
// The team is blockDim.x threads: as few as 8 for a short row, and then a block has several teams.

enum { MOST_THREADS = 512 };

// A maximum, in x, and in y a sum that is relative to it. Every lane of a team gets its team's.
static __device__ float2 merge_in_warp(float2 own, unsigned lanes) {
    float most = own.x;
    for (unsigned gap = WARP / 2; gap > 0; gap /= 2)
        if (gap < lanes) most = fmaxf(most, __shfl_xor_sync(0xFFFFFFFF, most, gap));
    float sum = own.y * __expf(own.x - most);
    for (unsigned gap = WARP / 2; gap > 0; gap /= 2)
        if (gap < lanes) sum += __shfl_xor_sync(0xFFFFFFFF, sum, gap);
    return make_float2(most, sum);
}

static __device__ float2 merge_in_team(float2 own) {
    __shared__ float2 of_warps[MOST_THREADS / WARP];
    const float2 of_warp = merge_in_warp(own, blockDim.x);
    if (blockDim.x <= WARP) return of_warp;
    const unsigned lane = threadIdx.x % WARP;
    if (lane == 0) of_warps[threadIdx.x / WARP] = of_warp;
    __syncthreads();
    return merge_in_warp(lane < blockDim.x / WARP ? of_warps[lane] : make_float2(LOWEST, 0), WARP);
}

// A thread's share of some values: FOURS float4s. Those must be aligned and a row need not be, so
// up to three values at each end are left over. The first few threads hold one of those each, too.
template <int FOURS> struct HeldValues {
    float4 values[FOURS];
    float odd;
    float2 total; // the largest, and the sum of their exponentials
    size_t first, odd_one;
    int lanes, left;
    bool has_odd_one;

    __device__ __forceinline__ HeldValues(const float *in, size_t start, int count) {
        const int head = (int)(-start % 4), fours = (count - head) / 4, thread = threadIdx.x;
        const int own = thread / WARP * FOURS * WARP + thread % WARP;
        const int odd_index = thread < head ? thread : 4 * fours + thread;
        first = (start + head) / 4 + own, odd_one = start + odd_index;
        lanes = min((int)blockDim.x, (int)WARP), left = fours - own;
        has_odd_one = odd_index < count;

        odd = has_odd_one ? in[odd_one] : -INFINITY;
        for (int f = 0; f < FOURS; f++)
            values[f] = f * lanes < left ? ((const float4 *)in + first)[(size_t)f * lanes]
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
        total = make_float2(most, sum);
    }

    __device__ __forceinline__ void store(float *out, float2 of_row) const {
        const float scale = __expf(total.x - of_row.x) * reciprocal_or_zero(of_row.y);
        if (has_odd_one) out[odd_one] = odd * scale;
        for (int f = 0; f < FOURS; f++) {
            const float4 v = values[f];
            if (f * lanes < left)
                ((float4 *)out + first)[(size_t)f * lanes] =
                    make_float4(v.x * scale, v.y * scale, v.z * scale, v.w * scale);
        }
    }
};

template <int FOURS>
static __global__ void __launch_bounds__(MOST_THREADS) softmax_registers(Job job) {
    const size_t row = (size_t)blockIdx.x * blockDim.y + threadIdx.y;
    const HeldValues<FOURS> held(job.in, row * job.columns,
                                 row < (size_t)job.rows ? job.columns : 0);
    held.store(job.out, merge_in_team(held.total));
}

// Returns false if a block of such threads cannot hold a row.
template <int FOURS> static bool launch_if_it_fits(Job *job) {
    const unsigned needed = blocks_for(job->columns / 4, FOURS);
    const unsigned team = needed <= 8 ? 8 : needed <= 16 ? 16 : WARP * blocks_for(needed, WARP);
    const unsigned teams = team <= WARP ? 128 / team : 1;
    if (team > MOST_THREADS) return false;
    softmax_registers<FOURS><<<blocks_for(job->rows, teams), dim3(team, teams)>>>(*job);
    return true;
}

// ---- split
// A block runs on one multiprocessor, so 32 rows leave most of the card idle, however long they
// are. Here each stretch of a row has a block. One kernel finds each stretch's maximum and sum, and
// a second merges those and writes the result. That also suits a row that no block can hold.

enum { STRETCH_FOURS = STRETCH / 4 / THREADS };

static __device__ __forceinline__ HeldValues<STRETCH_FOURS> stretch_of(Job job, unsigned number,
                                                                       unsigned in_a_row) {
    const int column = (int)(number % in_a_row) * STRETCH;
    return {job.in, (size_t)(number / in_a_row) * job.columns + column,
            min(job.columns - column, (int)STRETCH)};
}

static __global__ void softmax_of_stretches(Job job, unsigned in_a_row) {
    const float2 total = merge_in_team(stretch_of(job, blockIdx.x, in_a_row).total);
    if (threadIdx.x == 0) job.stretches[blockIdx.x] = total;
}

// It goes backwards, since what the first kernel read last is still in the L2 cache.
static __global__ void softmax_from_stretches(Job job, unsigned in_a_row) {
    const unsigned number = gridDim.x - 1 - blockIdx.x;
    const HeldValues<STRETCH_FOURS> held = stretch_of(job, number, in_a_row);
    float2 total = make_float2(LOWEST, 0);
    for (unsigned i = threadIdx.x % WARP; i < in_a_row; i += WARP) {
        const float2 other = job.stretches[number / in_a_row * in_a_row + i];
        const float most = fmaxf(total.x, other.x);
        total =
            make_float2(most, total.y * __expf(total.x - most) + other.y * __expf(other.x - most));
    }
    held.store(job.out, merge_in_warp(total, WARP));
}

static void launch_split(Job *job) {
    const unsigned in_a_row = blocks_for(job->columns, STRETCH);
    softmax_of_stretches<<<job->rows * in_a_row, THREADS>>>(*job, in_a_row);
    softmax_from_stretches<<<job->rows * in_a_row, THREADS>>>(*job, in_a_row);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- tuned
// The fewest registers that hold a row, unless the rows are too few or too long for that.

static void launch_tuned(Job *job) {
    const bool leaves_card_idle =
        2 * job->rows < job->multiprocessors && job->columns > 4 * STRETCH;
    if (leaves_card_idle ||
        !(launch_if_it_fits<2>(job) || launch_if_it_fits<8>(job) || launch_if_it_fits<25>(job)))
        launch_split(job);
    HANDLE_ERROR(cudaGetLastError());
}
