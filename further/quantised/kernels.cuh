// C = A B', where A is M x K bfloat16s and B is N x K weights of 4 bits: the steps for any GPU.
//
// A weight is a code from 0 to 15, and stands for (code - 8) * scale, rounded to a bfloat16. Each
// group of 128 weights along a row has its own scale. A word holds 8 codes, with the first lowest:
//
//     bits   31-28  27-24  23-20  19-16  15-12  11-8   7-4    3-0
//     code     7      6      5      4      3      2     1      0
#pragma once

#include "../tensor_cores/library.cuh"
#include "common/ptx/eight.cuh"

enum { GROUP = 128, CODES_IN_A_WORD = 8, ZERO = 8 };

// k is padded with zeros to whole groups, and n to whole 64s.
struct Sizes {
    int m, n, k;

    __host__ __device__ size_t groups() const {
        return (k + GROUP - 1) / GROUP;
    }
    __host__ __device__ size_t padded_k() const {
        return groups() * GROUP;
    }
    __host__ __device__ size_t padded_n() const {
        return (n + 63) / 64 * 64;
    }
    __host__ __device__ size_t words_in_a_row() const {
        return padded_k() / CODES_IN_A_WORD;
    }
};

struct Weights {
    const unsigned *words; // [padded_n][words_in_a_row]
    const bf16 *scales;    // [padded_n][groups]
};

struct Job {
    const bf16 *a;       // [m][padded_k]
    Weights b, repacked; // the second is for tuned.cuh
    bf16 *c;
    Sizes sizes;
    const bf16 *original; // B before it was quantised, for the pitfall
    bf16 *unpacked;       // room for B as bfloat16s
    Generation generation;
    int multiprocessors;
};

enum { WARPS = 8, THREADS = 32 * WARPS };

static __device__ float weight_of(unsigned word, int i, float scale) {
    return bf16((float)((int)(word >> 4 * i & 15) - ZERO) * scale);
}

static __device__ float scale_of(Weights b, Sizes s, size_t row, size_t word) {
    return b.scales[row * s.groups() + word * CODES_IN_A_WORD / GROUP];
}

// ---- unpacked
// Turn the codes back into bfloat16s, and multiply as tensor_cores does.

static __global__ void unpack(Weights b, bf16 *out, Sizes s) {
    const size_t row = blockIdx.x, word = blockIdx.y * blockDim.x + threadIdx.x;
    if (word >= s.words_in_a_row()) return;
    const unsigned codes = b.words[row * s.words_in_a_row() + word];
    Eight<float> weights;
    for (int i = 0; i < CODES_IN_A_WORD; i++)
        weights.values[i] = weight_of(codes, i, scale_of(b, s, row, word));
    store_eight(&out[row * s.padded_k() + word * CODES_IN_A_WORD], weights);
}

static void unpack_into(bf16 *out, const Job *job) {
    const Sizes s = job->sizes;
    unpack<<<dim3(s.n, blocks_for(s.words_in_a_row(), THREADS)), THREADS>>>(job->b, out, s);
}

static void launch_unpacked(Job *job) {
    const Sizes s = job->sizes;
    unpack_into(job->unpacked, job);
    tensor_cores::Job product = {
        job->a,          job->unpacked,        job->c, {s.m, s.n, s.k, s.padded_k()},
        job->generation, job->multiprocessors, 0};
#ifndef LADDER_EXERCISE_ONLY
    if (job->generation == HOPPER) return tensor_cores::hopper::launch_epilogue(&product);
    if (job->generation == AMPERE) return tensor_cores::gemm::launch_interleaved(&product);
#endif
    tensor_cores::gemm::launch_wmma(&product);
}

// ---- registers
// `unpacked` writes and reads four times the bytes that it saved. Here the weights are unpacked in
// registers, and used at once. A warp takes a row of B, and up to 16 rows of A.

enum { ROWS_OF_A = 16 };

static __global__ void multiply_in_registers(const bf16 *a, Weights b, bf16 *c, Sizes s) {
    const size_t row = blockIdx.x * WARPS + threadIdx.x / 32, top = blockIdx.y * ROWS_OF_A;
    const int rows_of_a = min(s.m - (int)top, (int)ROWS_OF_A);
    if (row >= (size_t)s.n) return;
    float sums[ROWS_OF_A] = {};
    for (size_t word = lane_index(); word < s.words_in_a_row(); word += 32) {
        const unsigned codes = b.words[row * s.words_in_a_row() + word];
        float weights[CODES_IN_A_WORD];
        for (int i = 0; i < CODES_IN_A_WORD; i++)
            weights[i] = weight_of(codes, i, scale_of(b, s, row, word));
#pragma unroll
        for (int y = 0; y < ROWS_OF_A; y++) {
            if (y == rows_of_a) break;
            const Eight<bf16> inputs =
                load_eight(&a[(top + y) * s.padded_k() + word * CODES_IN_A_WORD]);
            for (int i = 0; i < CODES_IN_A_WORD; i++)
                sums[y] += inputs[i] * weights[i];
        }
    }
#pragma unroll
    for (int y = 0; y < ROWS_OF_A; y++) {
        if (y == rows_of_a) break;
        for (int gap = 16; gap > 0; gap /= 2)
            sums[y] += __shfl_xor_sync(~0u, sums[y], gap);
        if (lane_index() == 0) c[(top + y) * s.n + row] = bf16(sums[y]);
    }
}

static void launch_registers(Job *job) {
    const Sizes s = job->sizes;
    const dim3 blocks(blocks_for(s.n, WARPS), blocks_for(s.m, ROWS_OF_A));
    multiply_in_registers<<<blocks, THREADS>>>(job->a, job->b, job->c, s);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- zero-scale: WRONG ON PURPOSE
// It rounds the original weights to their codes and back in one go, as quantisation-aware training
// does. A group of zeros has a scale of 0, and 0 / 0 is NaN.

static __global__ void multiply_rounded(const bf16 *a, const bf16 *original, Weights b, bf16 *c,
                                        Sizes s) {
    const size_t x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x >= (size_t)s.n) return;
    float sum = 0;
    for (size_t i = 0; i < (size_t)s.k; i++) {
        const float scale = scale_of(b, s, x, i / CODES_IN_A_WORD);
        const float steps = rintf((float)original[x * s.padded_k() + i] / scale);
        sum += (float)a[y * s.padded_k() + i] * (float)bf16(steps * scale);
    }
    c[y * s.n + x] = bf16(sum);
}

static void launch_zero_scale(Job *job) {
    const Sizes s = job->sizes;
    multiply_rounded<<<dim3(blocks_for(s.n, THREADS), s.m), THREADS>>>(job->a, job->original,
                                                                       job->b, job->c, s);
    HANDLE_ERROR(cudaGetLastError());
}
