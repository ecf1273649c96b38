#include "cases.h"

#define KERNEL_CASE(name, blocks, threads)                                                         \
    __global__ void name##_kernel(int *, bool);                                                    \
    CASE(name) {                                                                                   \
        name##_kernel<<<blocks, threads>>>(zeros(), wrong);                                        \
    }                                                                                              \
    __global__ void name##_kernel(int *out, bool wrong)

KERNEL_CASE(zeroed_with_no_barrier, 1, N) {
    __shared__ int total;
    if (threadIdx.x == 0) total = 0;
    if (!wrong) __syncthreads();
    // zeroed_with_no_barrier: warning: race in shared memory | __syncthreads
    atomicAdd(&total, out[threadIdx.x]);
}

KERNEL_CASE(unrelated_atomic, 4, 1) {
    // unrelated_atomic: warning: race in global memory | use an atomic
    out[wrong ? 0 : 2 + blockIdx.x] += 1;
    atomicAdd(&out[1], 1);
}

KERNEL_CASE(total_read_early, 4, 1) {
    // total_read_early: warning: race in global memory | after
    const int before = atomicAdd(out, 1);
    out[1 + blockIdx.x] = wrong ? out[0] : before;
}

KERNEL_CASE(returned_lane, 1, 32) {
    if (wrong && threadIdx.x >= 20) return;
    int least = threadIdx.x < 20 ? 100 + (int)threadIdx.x : 1000;
    // returned_lane: warning: shuffle from a lane that takes no part | all 32 lanes
    least = min(least, __shfl_down_sync(~0u, least, 16));
    out[threadIdx.x] = least;
}

__device__ void wait_for_block() {
    // barrier_in_helper: error: divergent barrier | Each call is a barrier of its own
    __syncthreads();
}

KERNEL_CASE(barrier_in_helper, 1, N) {
    if (!wrong || threadIdx.x < 9) {
        wait_for_block();
    } else {
        out[threadIdx.x] = 1;
        wait_for_block();
    }
}

__constant__ int weights[8];

KERNEL_CASE(past_constant, 1, 8) {
    // past_constant: warning: out of bounds in constant memory | one past the end
    out[threadIdx.x] = *(weights + threadIdx.x + wrong);
}

KERNEL_CASE(past_local, 1, 4) {
    int own[4] = {1, 2, 3, 4};
    // past_local: warning: out of bounds in a local array | element 4 of own
    out[threadIdx.x] = *(own + threadIdx.x + wrong);
}

__device__ int2 operator+(int2 a, int2 b) {
    return make_int2(a.x + b.x, a.y + b.y);
}

KERNEL_CASE(past_by_value, 1, 1) {
    int2 *pairs = (int2 *)out;
    // past_by_value: warning: out of bounds in global memory | element 32
    pairs[0] = pairs[1] + pairs[N / 2 - !wrong];
}

struct Record {
    int values[4], count;
};

KERNEL_CASE(past_member, 1, 4) {
    // past_member: warning: out of bounds in an array | index is 4
    ((Record *)out)->values[threadIdx.x + wrong] = 1;
}

KERNEL_CASE(index_overflow, 1, N) {
    const int row = (int)threadIdx.x * 1000, width = wrong ? 60000 : 600;
    // index_overflow: warning: integer overflow | size_t
    out[threadIdx.x] = row * width;
}

__device__ int same(int value) {
    return value;
}

KERNEL_CASE(cast_too_large, 1, 1) {
    // cast_too_large: warning: cast whose value differs on a GPU | clamps
    out[0] = same(wrong ? 1e20f : 1e9f + (float)out[0]);
}

KERNEL_CASE(unset_sum, 1, N) {
    // unset_sum: warning: local variable used before it is set | first value
    int sum;
    if (!wrong) sum = 0;
    for (int i = 0; i < 3; i++)
        sum += i;
    out[threadIdx.x] = sum;
}

KERNEL_CASE(shift_too_far, 1, 32) {
    // shift_too_far: warning: shift whose value differs on a GPU | 1ull
    out[threadIdx.x] = (int)((1u << (threadIdx.x + wrong)) - 1);
}

KERNEL_CASE(lock_step, 1, 32) {
    __shared__ volatile int cells[32];
    cells[threadIdx.x] = 1;
    if (!wrong) __syncwarp();
    // lock_step: warning: race in shared memory | __syncwarp
    out[threadIdx.x] = cells[threadIdx.x / 2];
}

KERNEL_CASE(unwritten_shared_used, 1, 32) {
    __shared__ int cells[32];
    if (threadIdx.x < 31 + (unsigned)!wrong) cells[threadIdx.x] = 1;
    __syncthreads();
    // unwritten_shared_used: warning: read of unwritten shared memory | whatever was left
    out[threadIdx.x] = cells[threadIdx.x];
}

KERNEL_CASE(no_guard, 3, 24) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    // no_guard: warning: out of bounds in global memory | guard
    if (wrong || i < N) out[i] = 1;
}

KERNEL_CASE(spins, 1, 2) {
    if (threadIdx.x == 1) atomicExch(&out[wrong], 1);
    // spins: error: the kernel cannot progress | spins here
    while (atomicAdd(out, 0) == 0) {
    }
}

KERNEL_CASE(spins_on_two, 1, 2) {
    if (threadIdx.x == 1) atomicExch(&out[0], 1), atomicExch(&out[1 + wrong], 1);
    // spins_on_two: error: the kernel cannot progress | spins here
    while (atomicAdd(&out[0], 0) + atomicAdd(&out[1], 0) < 2) {
    }
}

KERNEL_CASE(divides_by_zero, 1, 1) {
    // divides_by_zero: error: integer division by zero | divisor
    out[1] = 7 / (out[0] + !wrong);
}

__global__ void mirror(int *out) {
    extern __shared__ int staged[];
    // shared_not_sized: error: out of bounds in shared memory | size from the launch
    staged[threadIdx.x] = out[0];
}

CASE(shared_not_sized) {
    mirror<<<1, N, wrong ? 0 : BYTES>>>(zeros());
}
