// Advice that must fit its case, and twins that only look wrong.
#include "cases.h"

__global__ void sum_keys(int *out, const int *keys, int count) {
    for (int i = 0; i < count; i++)
        // long_overrun: warning: out of bounds in global memory | 59 elements past the end
        *out += keys[i];
}

CASE(long_overrun) {
    sum_keys<<<1, 1>>>(zeros(), zeros(5), wrong ? N : 5);
}

__global__ void guarded(int *out, int n) {
    // right_guard: warning: out of bounds in global memory | size that was asked for
    if ((int)threadIdx.x < n) out[threadIdx.x] = 1;
}

CASE(right_guard) {
    guarded<<<1, N>>>(zeros(wrong ? 40 : 50), 50);
}

__global__ void sum_tiles(int *out, bool wrong) {
    __shared__ int tile[N];
    for (int turn = 0; turn < 2; turn++) {
        // refill: warning: race in shared memory | second __syncthreads
        tile[threadIdx.x] = turn;
        __syncthreads();
        out[threadIdx.x] += tile[0];
        if (!wrong) __syncthreads();
    }
}

CASE(refill) {
    sum_tiles<<<1, N>>>(zeros(), wrong);
}

__global__ void relax(int *lengths, int step) {
    // changed_value: warning: race in global memory | atomicAdd
    lengths[threadIdx.x] = min(lengths[threadIdx.x], lengths[1] + lengths[0] + step);
}

CASE(changed_value) {
    relax<<<1, 2>>>(zeros(), wrong ? -1 : 1);
}

__global__ void spread(int *levels, bool wrong) {
    const int i = threadIdx.x;
    // accepted_race: warning: race in global memory | atomicAdd
    if (wrong && levels[i] == 0) levels[i + 1] = 1;  // NOCHECK(out of bounds)
    if (!wrong && levels[i] == 0) levels[i + 1] = 1; // NOCHECK(race)
}

CASE(accepted_race) {
    spread<<<1, 2>>>(zeros(), wrong);
}

__global__ void lower_lanes(int *out, int less) {
    // lane_mask: warning: integer overflow | Widen
    out[threadIdx.x] = (1 << threadIdx.x) - less;
}

CASE(lane_mask) {
    lower_lanes<<<1, 32>>>(zeros(), wrong ? 2 : 1);
}

CASE(border) {
    int *out = wrong ? unwritten() : zeros(), on_host[N];
    fill<<<1, N - 2>>>(out + 1, 1);
    // border: warning: copy of unwritten device memory | stencil's border
    HANDLE_ERROR(cudaMemcpy(on_host, out, BYTES, cudaMemcpyDeviceToHost));
}

CASE(no_blocks) {
    // no_blocks: warning: a launch failed | skip the launch
    fill<<<!wrong, N>>>(zeros(), 1);
}

__global__ void clear(int *out, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    // no_guard: warning: out of bounds in global memory | guard the access
    if (i < count) out[i] = 0;
}

// The grid is four times the data, as it would be if cudaMalloc had been given a count.
CASE(no_guard) {
    clear<<<1, 256>>>(zeros(), wrong ? 256 : N);
}
