// How a block of the persistent kernel gets each step's input, from the mail into shared memory.
// They are fused.cuh's three ways, and its attention.
#pragma once

#include "mail.cuh"
#include "plan.cuh"

namespace persistent {

struct Inputs {
    Four x[2 * WORKERS];
    float2 moments[WARPS];
    Partial of_warps[WARPS];
};

static DEVICE_INLINE void gather_as_it_is(Inputs &inputs, const float *from, int columns) {
    const int column = threadIdx.x * 4, half = columns / 2;
    if (column < half) {
        const float *const places[] = {from + column, from + half + column};
        const Several<Four, 2> got = receive(places);
        inputs.x[threadIdx.x] = got.values[0];
        inputs.x[half / 4 + threadIdx.x] = got.values[1];
    }
}

static DEVICE_INLINE void gather_normed(Inputs &inputs, const float *from, Norm norm, Shape s) {
    const int column = threadIdx.x * 4;
    const bool has_columns = column < s.width;
    const Four gain = load_if<Four>(has_columns, &norm.gain[column]);
    const Four bias = load_if<Four>(has_columns, &norm.bias[column]);
    const float share = __fdividef(1, s.width);
    Four x = has_columns ? receive_four(from + column) : Four{};

    float sum = 0, squares = 0;
    for (const float value : x.values)
        sum += value, squares += value * value;
    const float2 of_warp = {sum_of_warp(sum), sum_of_warp(squares)};
    if (threadIdx.x % 32 == 0) inputs.moments[threadIdx.x / 32] = of_warp;
    __syncthreads();
    if (!has_columns) return;
    sum = squares = 0;
    for (int warp = 0; warp < 8; warp++) // the widest x has so many
        sum += inputs.moments[warp].x, squares += inputs.moments[warp].y;
    const float mean = sum * share, scale = rsqrtf(squares * share - mean * mean + s.epsilon);
    for (int i = 0; i < 4; i++)
        x.values[i] = (x.values[i] - mean) * scale * gain.values[i] + bias.values[i];
    inputs.x[threadIdx.x] = x;
}

// `part` is the first of this thread's head, and `within` its first column there.
static DEVICE_INLINE void gather_joined(Inputs &inputs, const float *part, int within) {
    const float *places[2 * SPLITS];
    for (int i = 0; i < SPLITS; i++) {
        places[i] = part + i * PART + within;
        places[SPLITS + i] = part + i * PART + WIDEST_HEAD;
    }
    const Several<Four, 2 *SPLITS> got = receive<2 * SPLITS>(places);
    const Four *mixes = got.values, *scales = got.values + SPLITS;
    float largest = -FLT_MAX, total = 0;
    for (int i = 0; i < SPLITS; i++)
        largest = fmaxf(largest, scales[i].values[0]);
    Four x = {};
    for (int i = 0; i < SPLITS; i++) {
        const float weight = __expf(scales[i].values[0] - largest);
        total += weight * scales[i].values[1];
        for (int j = 0; j < 4; j++)
            x.values[j] += weight * mixes[i].values[j];
    }
    const float share = __fdividef(1, total);
    for (float &value : x.values)
        value *= share;
    inputs.x[threadIdx.x] = x;
}

// gelu_of, with its tanh written as one fast exponential.
static DEVICE_INLINE float quick_gelu_of(float x) {
    return __fdividef(x, 1 + __expf(-2 * 0.7978845608f * (x + 0.044715f * x * x * x)));
}

// ---- Attention, for a quarter of one head's keys. Eight lanes share a key.

enum { LANES = WIDEST_HEAD / 8, KEYS_EACH = 2, KEYS_IN_A_WARP = 32 / LANES * KEYS_EACH };

// Adds values[i] to those of the lane `gap` away, but each of the two does only half of the sums,
// and ends with those in its first HALF values. That takes half as many shuffles.
template <int HALF> static DEVICE_INLINE void fold(float *values, int gap) {
    const bool is_upper = threadIdx.x & gap;
#pragma unroll
    for (int i = 0; i < HALF; i++) {
        const float lower = values[i], upper = values[HALF + i];
        values[i] =
            (is_upper ? upper : lower) + __shfl_xor_sync(~0u, is_upper ? lower : upper, gap);
    }
}

// One lane's 8 columns of an online softmax. A warp's lanes all have the same `largest`.
struct Attending {
    Eight mix = {};
    float largest = -FLT_MAX, total = 0;

    DEVICE_INLINE void take(Eight q, const Eight *k, const Eight *v, int keys_left, float scale) {
        float scores[KEYS_EACH], most = largest;
#pragma unroll
        for (int i = 0; i < KEYS_EACH; i++) {
            float score = 0;
            for (int j = 0; j < 8; j++)
                score += q.values[j] * k[i].values[j];
            for (int gap = LANES / 2; gap > 0; gap /= 2)
                score += __shfl_xor_sync(~0u, score, gap);
            scores[i] = keys_left > i ? score * scale : -INFINITY;
            most = fmaxf(most, scores[i]);
        }
        for (int gap = LANES; gap < 32; gap *= 2)
            most = fmaxf(most, __shfl_xor_sync(~0u, most, gap));
        const float shrink = __expf(largest - most);
        largest = most;
        total *= shrink;
        for (float &value : mix.values)
            value *= shrink;
#pragma unroll
        for (int i = 0; i < KEYS_EACH; i++) {
            const float weight = __expf(scores[i] - most);
            total += weight;
            for (int j = 0; j < 8; j++)
                mix.values[j] += weight * v[i].values[j];
        }
    }

    DEVICE_INLINE void store(Partial &of_warp) {
        const int lane = threadIdx.x % 32;
        for (int gap = LANES; gap < 32; gap *= 2)
            total += __shfl_xor_sync(~0u, total, gap);
        fold<4>(mix.values, 16);
        fold<2>(mix.values, 8);
        for (int i = 0; i < 2; i++)
            of_warp.mix[lane % LANES * 8 + lane / LANES * 2 + i] = mix.values[i];
        if (lane == 0) of_warp.largest = largest, of_warp.total = total;
    }
};

// A thread for each column, and four more for the largest score and the total, twice over.
static DEVICE_INLINE void post_part(const Inputs &inputs, float *to) {
    const int column = threadIdx.x;
    if (column >= WIDEST_HEAD + 4) return;
    float largest = -FLT_MAX, sum = 0;
#pragma unroll
    for (const Partial &part : inputs.of_warps)
        largest = fmaxf(largest, part.largest);
#pragma unroll
    for (const Partial &part : inputs.of_warps)
        sum += __expf(part.largest - largest) *
               *(column < WIDEST_HEAD ? &part.mix[column] : &part.total);
    post(&to[column], column >= WIDEST_HEAD && column % 2 == 0 ? largest : sum);
}

// `qkv` and the cache start at this head's first column. The older keys and values are loaded
// before the wait for the query.
static DEVICE_INLINE void attend_to_part(Inputs &inputs, const float *qkv, Cache cache, int split,
                                         int newest, int columns, int width) {
    const int each = newest / SPLITS + 1, start = split * each, end = min(start + each, newest + 1);
    const int column = threadIdx.x % LANES * 8;
    const bool has_columns = column < columns;
    const Eight *q = reinterpret_cast<const Eight *>(inputs.x) + threadIdx.x % LANES;
    Attending attending;
    for (int first = start; first == start || first < end; first += WARPS * KEYS_IN_A_WARP) {
        const int key = first + threadIdx.x / LANES * KEYS_EACH;
        Eight k[KEYS_EACH], v[KEYS_EACH];
#pragma unroll
        for (int i = 0; i < KEYS_EACH; i++) {
            const bool is_cached = has_columns && key + i < min(end, newest);
            k[i] = load_if<Eight>(is_cached, &cache.keys[(key + i) * width + column]);
            v[i] = load_if<Eight>(is_cached, &cache.values[(key + i) * width + column]);
        }
        if (first == start) {
            const int vector = threadIdx.x / 16, from = threadIdx.x % 16 * 4;
            if (vector < 3)
                inputs.x[threadIdx.x] =
                    from < columns ? receive_four(qkv + vector * width + from) : Four{};
            __syncthreads();
        }
        if (first + (int)threadIdx.x / 32 * KEYS_IN_A_WARP >= end) break;
#pragma unroll
        for (int i = 0; i < KEYS_EACH; i++) {
            if (!has_columns || key + i != newest || newest >= end) continue;
            *reinterpret_cast<Eight *>(&cache.keys[newest * width + column]) = k[i] = q[LANES];
            *reinterpret_cast<Eight *>(&cache.values[newest * width + column]) = v[i] =
                q[2 * LANES];
        }
        attending.take(*q, k, v, end - key, rsqrtf(columns));
    }
    attending.store(inputs.of_warps[threadIdx.x / 32]);
    __syncthreads();
}

} // namespace persistent
