// The steps of a sort, where no key knows its place until all the others are counted.
//
//   bitonic  a fixed network of comparisons, with a launch for each layer
//   bits     a radix sort, with a pass for each bit
//   digits   a pass for each 8 bits
//   staged   each block orders its keys before it stores them: see tuned.cuh
//   tuned    each pass is one kernel, in which blocks look back
//
//   ladder sort --profile
#pragma once

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem

enum { WARP = 32, THREADS = 256, WARPS = THREADS / WARP, ROUNDS = 8, PART = ROUNDS * THREADS };

struct Job {
    const unsigned *in;    // on the device, as are the others
    unsigned *out, *spare; // each has room for all the keys
    size_t n;
    unsigned *scratch; // room for one value for every 7 keys, and 4,096 more
};

static void copy_keys_to_out(Job *job) {
    HANDLE_ERROR(
        cudaMemcpyAsync(job->out, job->in, job->n * sizeof(unsigned), cudaMemcpyDeviceToDevice));
}

// ---- bitonic
// In each layer, key i meets key i ^ mask, and the smaller goes first. A partner past the end
// counts as larger than any key, so nothing moves.

static __global__ void compare_layer(unsigned *keys, size_t n, size_t mask) {
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x, partner = i ^ mask;
    if (partner < i || partner >= n) return;
    const unsigned first = keys[i], second = keys[partner];
    if (first > second) keys[i] = second, keys[partner] = first;
}

static void launch_bitonic(Job *job) {
    const unsigned blocks = blocks_for(job->n, THREADS);
    copy_keys_to_out(job);
    for (size_t run = 1; run < job->n; run *= 2) { // merges sorted runs in pairs
        compare_layer<<<blocks, THREADS>>>(job->out, job->n, 2 * run - 1);
        for (size_t gap = run / 2; gap > 0; gap /= 2)
            compare_layer<<<blocks, THREADS>>>(job->out, job->n, gap);
    }
    HANDLE_ERROR(cudaGetLastError());
}

// ---- bits, and digits
// A pass orders the keys by one digit, and keeps the order of those that are equal in it. After a
// pass for each digit, from the lowest, they are sorted. A pass has three kernels:
// 1. Each block counts the digits in its part of the keys.
// 2. A scan turns counts[digit][part] into where that part's first such key goes.
// 3. Each block moves its keys there.

struct Pass {
    const unsigned *from;
    unsigned *to, *counts;
    size_t n;
    int shift;
    unsigned digits; // 2, or 256
};

static __device__ unsigned digit_of(Pass pass, unsigned key) {
    return key >> pass.shift & (pass.digits - 1);
}

static __global__ void count_digits(Pass pass) {
    __shared__ unsigned counts[THREADS];
    counts[threadIdx.x] = 0;
    __syncthreads();
    for (int round = 0; round < ROUNDS; round++) {
        const size_t i = (size_t)blockIdx.x * PART + round * THREADS + threadIdx.x;
        if (i < pass.n) atomicAdd(&counts[digit_of(pass, pass.from[i])], 1);
    }
    __syncthreads();
    if (threadIdx.x < pass.digits) // only saves work
        pass.counts[threadIdx.x * gridDim.x + blockIdx.x] = counts[threadIdx.x];
}

// All the block's threads call this together. Each gets the sum of the values before its own.
static __device__ unsigned sum_before(unsigned value) {
    __shared__ unsigned of_warps[WARP];
    unsigned sum = value;
    for (unsigned gap = 1; gap < WARP; gap *= 2) {
        const unsigned earlier = __shfl_up_sync(0xFFFFFFFF, sum, gap);
        if (threadIdx.x % WARP >= gap) sum += earlier;
    }
    __syncthreads(); // everyone has finished with the last call's totals
    if (threadIdx.x % WARP == WARP - 1) of_warps[threadIdx.x / WARP] = sum;
    __syncthreads();
    for (unsigned warp = 0; warp < threadIdx.x / WARP; warp++)
        sum += of_warps[warp];
    return sum - value;
}

// A block for each digit. Each thread takes a run of the parts. The totals follow the counts.
static __global__ void scan_counts(Pass pass, unsigned parts) {
    unsigned *counts = pass.counts + blockIdx.x * parts, sum = 0;
    const unsigned each = (parts + THREADS - 1) / THREADS, first = threadIdx.x * each,
                   end = min(first + each, parts);
    for (unsigned part = first; part < end; part++)
        sum += counts[part];
    sum = sum_before(sum);
    for (unsigned part = first; part < end; part++) {
        const unsigned count = counts[part];
        counts[part] = sum;
        sum += count;
    }
    if (threadIdx.x == THREADS - 1) pass.counts[pass.digits * parts + blockIdx.x] = sum;
}

// Where the block's first key with digit threadIdx.x goes.
static __device__ unsigned first_place(Pass pass) {
    const bool is_digit = threadIdx.x < pass.digits;
    const unsigned smaller =
        sum_before(is_digit ? pass.counts[pass.digits * gridDim.x + threadIdx.x] : 0);
    return is_digit ? smaller + pass.counts[threadIdx.x * gridDim.x + blockIdx.x] : 0;
}

// Equal digits must keep their order. So the warps take turns, and within one, a lane goes after
// the lower lanes that have its digit.
static __global__ void move_keys(Pass pass) {
    __shared__ unsigned next[THREADS];
    next[threadIdx.x] = first_place(pass);
    const unsigned lane = threadIdx.x % WARP;
    for (size_t first = (size_t)blockIdx.x * PART;
         first < min(pass.n, (blockIdx.x + (size_t)1) * PART); first += THREADS) {
        const bool has_key = first + threadIdx.x < pass.n;
        const unsigned key = has_key ? pass.from[first + threadIdx.x] : 0,
                       digit = digit_of(pass, key);
        const unsigned alike = __match_any_sync(0xFFFFFFFF, has_key ? digit : ~0u),
                       lower = __popc(alike & ((1u << lane) - 1));
        unsigned place = 0;
        for (unsigned warp = 0; warp < WARPS; warp++) {
            __syncthreads();
            if (threadIdx.x / WARP != warp || !has_key || lower > 0) continue;
            place = next[digit];
            next[digit] = place + __popc(alike);
        }
        place = __shfl_sync(0xFFFFFFFF, place, __ffs(alike) - 1);
        if (has_key) pass.to[place + lower] = key;
    }
}

// There is an even number of passes, so the last ends in `out`.
static void radix_sort(Job *job, int bits, void (*move)(Pass)) {
    const unsigned parts = blocks_for(job->n, PART);
    Pass pass = {job->in, job->spare, job->scratch, job->n, 0, 1u << bits};
    for (; pass.shift < 32; pass.shift += bits) {
        count_digits<<<parts, THREADS>>>(pass);
        scan_counts<<<pass.digits, THREADS>>>(pass, parts);
        move<<<parts, THREADS>>>(pass);
        pass.from = pass.to;
        pass.to = pass.to == job->spare ? job->out : job->spare;
    }
    HANDLE_ERROR(cudaGetLastError());
}

static void launch_bits(Job *job) {
    radix_sort(job, 1, move_keys);
}

static void launch_digits(Job *job) {
    radix_sort(job, 8, move_keys);
}

// ---- unstable: WRONG ON PURPOSE
// The warps do not take turns. Two may then get the same place, and even if they do not, keys with
// equal digits lose the order that the earlier passes gave them.

static __global__ void move_keys_unstable(Pass pass) {
    __shared__ unsigned next[THREADS];
    next[threadIdx.x] = first_place(pass);
    __syncthreads();
    for (int round = 0; round < ROUNDS; round++) {
        const size_t i = (size_t)blockIdx.x * PART + round * THREADS + threadIdx.x;
        if (i < pass.n) pass.to[next[digit_of(pass, pass.from[i])]++] = pass.from[i];
    }
}

static void launch_unstable(Job *job) {
    radix_sort(job, 8, move_keys_unstable);
}
