// The kernels of the fast steps. A layer is five of them, where kernels.cuh has eleven.
#pragma once

#include <float.h>

#include "common/ptx/hopper.cuh"
#include "kernels.cuh"

// ---- A few neighbouring values, which move in one or two instructions

template <typename Value, int COUNT> struct __align__(16) Several {
    Value values[COUNT];
};
typedef Several<float, 4> Four;
typedef Several<float, 8> Eight;

template <typename Pack> static __device__ Pack load_if(bool exists, const void *from) {
    return exists ? *static_cast<const Pack *>(from) : Pack{};
}

static __global__ void embed_at(Matrix tokens, Matrix positions, const int *text,
                                const int *position, float *x) {
    let_next_kernel_start();
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < tokens.columns) x[i] = tokens.at(text[*position], i) + positions.at(*position, i);
}

// ---- Attention, with each head's keys split among four blocks
// Twelve blocks would leave most of the GPU idle. The next kernel joins the four results.

enum { SPLITS = 4, TEAM = WIDEST_HEAD / 4, TEAMS = 16, KEYS_AT_ONCE = 4 };

// An online softmax over some of the keys.
struct __align__(16) Partial {
    float mix[WIDEST_HEAD], largest, total;
};

// One lane's four columns of such a softmax.
struct Running {
    Four mix = {};
    float largest = -FLT_MAX, total = 0; // not infinity, since a team may have no key at all

    __device__ void join(float other_largest, float other_total, const float *other_mix) {
        const float most = fmaxf(largest, other_largest);
        const float own = __expf(largest - most), other = __expf(other_largest - most);
        largest = most;
        total = total * own + other_total * other;
        for (int i = 0; i < 4; i++)
            mix.values[i] = mix.values[i] * own + other_mix[i] * other;
    }

    __device__ void store(Partial &partial, int column) const {
        *reinterpret_cast<Four *>(&partial.mix[column]) = mix;
        if (column > 0) return;
        partial.largest = largest;
        partial.total = total;
    }
};

static __device__ float dot_of_team(Four a, Four b) {
    float sum = 0;
    for (int i = 0; i < 4; i++)
        sum += a.values[i] * b.values[i];
    for (int gap = TEAM / 2; gap > 0; gap /= 2)
        sum += __shfl_xor_sync(~0u, sum, gap);
    return sum;
}

// A team of 16 lanes takes a key at a time. The team that has the newest also puts it in the cache.
static __global__ void __launch_bounds__(TEAMS *TEAM)
    attend_in_parts(const float *qkv, Cache cache, const int *position, Partial *out, Shape s) {
    __shared__ Partial of_teams[TEAMS];
    let_next_kernel_start();
    const int columns = s.width / s.heads, team = threadIdx.x / TEAM, newest = *position;
    const int column = threadIdx.x % TEAM * 4, at = blockIdx.x * columns + column;
    const bool has_columns = column < columns;

    Running running;
    for (int first = 0; first <= newest; first += KEYS_AT_ONCE * SPLITS * TEAMS) {
        const auto key = [&](int i) {
            return first + (i * SPLITS + (int)blockIdx.y) * TEAMS + team;
        };
        Four k[KEYS_AT_ONCE], v[KEYS_AT_ONCE];
#pragma unroll
        for (int i = 0; i < KEYS_AT_ONCE; i++) {
            k[i] =
                load_if<Four>(has_columns && key(i) < newest, &cache.keys[key(i) * s.width + at]);
            v[i] =
                load_if<Four>(has_columns && key(i) < newest, &cache.values[key(i) * s.width + at]);
        }
        wait_for_earlier_kernels();
        const Four q = load_if<Four>(has_columns, &qkv[at]);
        const Four new_k = load_if<Four>(has_columns, &qkv[s.width + at]);
        const Four new_v = load_if<Four>(has_columns, &qkv[2 * s.width + at]);
#pragma unroll
        for (int i = 0; i < KEYS_AT_ONCE; i++) {
            if (has_columns && key(i) == newest) {
                *reinterpret_cast<Four *>(&cache.keys[newest * s.width + at]) = k[i] = new_k;
                *reinterpret_cast<Four *>(&cache.values[newest * s.width + at]) = v[i] = new_v;
            }
            const float score = dot_of_team(q, k[i]) * rsqrtf(columns);
            if (key(i) <= newest) running.join(score, 1, v[i].values);
        }
    }

    running.store(of_teams[team], column);
    __syncthreads();
    if (team > 0) return;
#pragma unroll
    for (int i = 1; i < TEAMS; i++)
        running.join(of_teams[i].largest, of_teams[i].total, &of_teams[i].mix[column]);
    running.store(out[blockIdx.x * SPLITS + blockIdx.y], column);
}

// ---- Three ways for a linear layer to get its input
// A thread gets 8 columns. Each way first loads what is constant, and then waits for the rest.

struct AsItIs {
    enum { MOST_COLUMNS = MOST_HIDDEN };
    const float *x;

    __device__ Eight read(int column, int columns) const {
        wait_for_earlier_kernels();
        return load_if<Eight>(column < columns, &x[column]);
    }
};

// Every block works out the same layer norm, which is quicker than one more kernel.
struct Normed {
    enum { MOST_COLUMNS = MOST_WIDTH };
    const float *x;
    Norm norm;
    float epsilon;

    __device__ Eight read(int column, int columns) const {
        __shared__ float2 of_warps[MOST_COLUMNS / 8 / 32];
        const Eight gain = load_if<Eight>(column < columns, &norm.gain[column]);
        const Eight bias = load_if<Eight>(column < columns, &norm.bias[column]);
        Eight own = AsItIs{x}.read(column, columns);

        // One pass will do for the variance, since a GPT-2's mean is small beside its spread.
        float sum = 0, squares = 0;
        for (const float value : own.values) {
            sum += value;
            squares += value * value;
        }
        const float2 of_warp = {sum_of_warp(sum), sum_of_warp(squares)};
        if (threadIdx.x % 32 == 0) of_warps[threadIdx.x / 32] = of_warp;
        __syncthreads();
        sum = squares = 0;
        for (unsigned warp = 0; warp < blockDim.x / 32; warp++) {
            sum += of_warps[warp].x;
            squares += of_warps[warp].y;
        }
        const float share = 1.0f / columns, mean = sum * share;
        const float scale = rsqrtf(squares * share - mean * mean + epsilon);
        for (int i = 0; i < 8; i++)
            own.values[i] = (own.values[i] - mean) * scale * gain.values[i] + bias.values[i];
        return own;
    }
};

struct Joined {
    enum { MOST_COLUMNS = MOST_WIDTH };
    const Partial *partials;
    int head_width;

    __device__ Eight read(int column, int columns) const {
        const Partial *parts = &partials[column / head_width * SPLITS];
        const int within = column % head_width;
        wait_for_earlier_kernels();
        Eight own = {};
        if (column >= columns) return own;
        Running halves[2];
#pragma unroll
        for (int i = 0; i < SPLITS; i++) {
            const Eight mix = *reinterpret_cast<const Eight *>(&parts[i].mix[within]);
            for (int half = 0; half < 2; half++)
                halves[half].join(parts[i].largest, parts[i].total, &mix.values[4 * half]);
        }
        const float share = 1 / halves[0].total;
        for (int i = 0; i < 8; i++)
            own.values[i] = halves[i / 4].mix.values[i % 4] * share;
        return own;
    }
};

// ---- A linear layer, with what comes before it and after it
// A block takes a few rows, and a thread 8 columns of each. It asks for all its weights at once.

enum Ending { STORE, GELU, ADD };

template <typename Weight> constexpr int ROWS_OF = 16 / sizeof(Weight); // 32 registers' worth

// Eight weights. Bfloat16s stay two to a register until they are used. Each is a float's top half.
template <typename Weight> struct __align__(16) Packed {
    unsigned words[2 * sizeof(Weight)];

    __device__ float at(int i) const {
        if (sizeof(Weight) == sizeof(float)) return __uint_as_float(words[i]);
        return __uint_as_float(i % 2 ? words[i / 2] & 0xFFFF0000 : words[i / 2] << 16);
    }
};

template <typename Weight, typename Input>
static __global__ void __launch_bounds__(Input::MOST_COLUMNS / 8, 1)
    linear_fused(Matrix matrix, Input input, Ending ending, float *out) {
    constexpr int ROWS = ROWS_OF<Weight>;
    extern __shared__ __align__(16) float of_threads[];
    let_next_kernel_start();
    const int top = blockIdx.x * ROWS, column = threadIdx.x * 8, row = top + threadIdx.x;
    const bool has_output = threadIdx.x < ROWS && row < matrix.rows;

    Packed<Weight> weights[ROWS];
#pragma unroll
    for (int i = 0; i < ROWS; i++)
        weights[i] = load_if<Packed<Weight>>(top + i < matrix.rows && column < matrix.columns,
                                             (const Weight *)matrix.weights +
                                                 (size_t)(top + i) * matrix.columns + column);
    const float bias = has_output && matrix.bias ? matrix.bias[row] : 0;

    const Eight x = input.read(column, matrix.columns);
    const float before = has_output && ending == ADD ? out[row] : 0;
    Several<float, ROWS> sums = {};
#pragma unroll
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < 8; j++)
            sums.values[i] += weights[i].at(j) * x.values[j];
    *reinterpret_cast<Several<float, ROWS> *>(&of_threads[threadIdx.x * ROWS]) = sums;
    __syncthreads();

    // The first warp adds them up. Lane l meets only the sums of row l % ROWS.
    if (threadIdx.x >= 32) return;
    float sum = 0;
#pragma unroll 3
    for (unsigned first = 0; first < blockDim.x * ROWS; first += 32 * ROWS) {
        float of_warp = 0;
        for (int i = 0; i < ROWS; i++)
            of_warp += of_threads[first + 32 * i + threadIdx.x];
        sum += of_warp;
    }
    for (int gap = 16; gap >= ROWS; gap /= 2)
        sum += __shfl_xor_sync(~0u, sum, gap);
    if (has_output) out[row] = ending == GELU ? gelu_of(sum + bias) : before + sum + bias;
}
