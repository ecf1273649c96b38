// The kernels that training needs and no earlier lesson has. model.cuh puts them in order.
// A Value is a float or a bfloat16. Either way, the arithmetic is in floats.
#pragma once

#include <float.h>

#include "../attention/library.cuh"
#include "../backward/library.cuh"
#include "parameters.cuh"

using backward::Moments;
using backward::sum_in_warp;

enum { THREADS = 256 };

// Most of these kernels have a thread for each 8 values.
static __device__ size_t first_of_eight() {
    return ((size_t)blockIdx.x * blockDim.x + threadIdx.x) * 8;
}

static unsigned blocks_for_eights(size_t count) {
    return blocks_for(count, (size_t)THREADS * 8);
}

template <typename Value> static __device__ void add_eight(Eight<float> &sums, Eight<Value> more) {
    for (int i = 0; i < 8; i++)
        sums.values[i] += more[i];
}

// ---- The embeddings

struct Batch {
    int texts, length;
    int *tokens, *targets; // a token's target is the one that follows it
    int *places, *starts; // token t is at places[starts[t]] up to, but not including, starts[t + 1]

    __host__ __device__ int count() const {
        return texts * length;
    }
};

template <typename Value>
static __global__ void embed(Batch batch, const float *tokens, const float *positions, Value *x,
                             size_t width) {
    const size_t at = first_of_eight(), row = at / width, column = at % width;
    if (row >= (size_t)batch.count()) return;
    Eight<float> sums = load_eight(&tokens[batch.tokens[row] * width + column]);
    add_eight(sums, load_eight(&positions[row % batch.length * width + column]));
    store_eight(&x[at], sums);
}

// A token may come many times. Each embedding gathers from its places, so no atomics are needed.
template <typename Value>
static __global__ void embed_backward(Batch batch, const Value *dx, float *d_tokens,
                                      float *d_positions, Shape s) {
    const size_t at = first_of_eight(), width = s.width, row = at / width, column = at % width;
    if (row < (size_t)s.vocabulary && batch.starts[row] < batch.starts[row + 1]) {
        Eight<float> sums = load_eight(&d_tokens[at]);
#pragma unroll 8
        for (int i = batch.starts[row]; i < batch.starts[row + 1]; i++)
            add_eight(sums, load_eight(&dx[batch.places[i] * width + column]));
        store_eight(&d_tokens[at], sums);
    }
    if (row < (size_t)batch.length) {
        Eight<float> sums = load_eight(&d_positions[at]);
        for (size_t text = 0; text < (size_t)batch.texts; text++)
            add_eight(sums, load_eight(&dx[text * batch.length * width + at]));
        store_eight(&d_positions[at], sums);
    }
}

// ---- Layer normalisation, with a warp for each row. It keeps what its backward pass needs.

template <typename Value>
static __global__ void normalise(const Value *x, const float *gain, const float *bias, Value *y,
                                 Moments *moments, size_t rows, Shape s) {
    const size_t row = (size_t)blockIdx.x * (THREADS / 32) + threadIdx.x / 32;
    if (row >= rows) return;
    x += row * s.width;
    float sum = 0, squares = 0;
#pragma unroll 4
    for (int column = lane_index() * 8; column < s.width; column += 32 * 8) {
        const Eight<Value> values = load_eight(&x[column]);
        for (int i = 0; i < 8; i++)
            sum += values[i];
    }
    const float mean = sum_in_warp(sum) / s.width;
    for (int column = lane_index() * 8; column < s.width; column += 32 * 8) {
        const Eight<Value> values = load_eight(&x[column]);
        for (int i = 0; i < 8; i++)
            squares += (values[i] - mean) * (values[i] - mean);
    }
    const float scale = rsqrtf(sum_in_warp(squares) / s.width + s.epsilon);
    if (lane_index() == 0) moments[row] = {mean, scale};
    for (int column = lane_index() * 8; column < s.width; column += 32 * 8) {
        const Eight<Value> values = load_eight(&x[column]);
        const Eight<float> gains = load_eight(&gain[column]);
        Eight<float> out = load_eight(&bias[column]);
        for (int i = 0; i < 8; i++)
            out.values[i] += (values[i] - mean) * scale * gains[i];
        store_eight(&y[row * s.width + column], out);
    }
}

// ---- A bias's gradient: the sum down each column, in parts for backward::add_parts

enum { ROWS_AT_ONCE = 16 };

template <typename Value>
static __global__ void sum_columns(const Value *dy, size_t rows, size_t columns, float *parts) {
    const size_t column = first_of_eight();
    if (column >= columns) return;
    Eight<float> sums = {};
    for (size_t top = blockIdx.y * ROWS_AT_ONCE; top < rows; top += gridDim.y * ROWS_AT_ONCE) {
        Eight<Value> loaded[ROWS_AT_ONCE] = {}; // all the loads start before the first is needed
#pragma unroll
        for (int i = 0; i < ROWS_AT_ONCE; i++)
            if (top + i < rows) loaded[i] = load_eight(&dy[(top + i) * columns + column]);
#pragma unroll
        for (const Eight<Value> &values : loaded)
            add_eight(sums, values);
    }
    store_eight(&parts[blockIdx.y * columns + column], sums);
}

// ---- The classifier, with a block for each token
// The loss is the cross-entropy, -log(the target's probability) = log_total - the target's logit.
// Its gradient by a logit is that token's probability, less 1 for the target.

template <typename Value> struct Logits {
    Value *values; // which their gradients replace
    int rows, vocabulary, pitch;
    const int *targets;
    float *losses, *log_totals;

    __device__ Value *row() const {
        return &values[(size_t)blockIdx.x * pitch];
    }
};

// e^(x - from), in two instructions once the compiler has moved `from`'s share out of the loop.
static __device__ __forceinline__ float exp_from(float x, float from) {
    return two_to_the(fmaf(x, (float)M_LOG2E, -from * (float)M_LOG2E));
}

// An online softmax, as in attention.
struct Total {
    float largest, sum;

    __device__ void add(Total other) {
        const float most = fmaxf(largest, other.largest);
        sum = sum * exp_from(largest - most, 0) + other.sum * exp_from(other.largest - most, 0);
        largest = most;
    }

    __device__ void add_in_warp() {
        for (int gap = 16; gap > 0; gap /= 2)
            add({__shfl_xor_sync(~0u, largest, gap), __shfl_xor_sync(~0u, sum, gap)});
    }
};

// Stores the row's loss, and gives every thread its log-sum-exp.
template <typename Value> static __device__ float find_loss(const Logits<Value> &logits) {
    __shared__ Total of_warps[32];
    const Value *row = logits.row();
    const float of_target = row[logits.targets[blockIdx.x]];
    Total total = {-FLT_MAX, 0};
#pragma unroll 4
    for (int column = threadIdx.x * 8; column < logits.vocabulary / 8 * 8;
         column += blockDim.x * 8) {
        const Eight<Value> values = load_eight(&row[column]);
        Total eight = {values[0], 0};
        for (int i = 1; i < 8; i++)
            eight.largest = fmaxf(eight.largest, values[i]);
        for (int i = 0; i < 8; i++)
            eight.sum += exp_from(values[i], eight.largest);
        total.add(eight);
    }
    if ((int)threadIdx.x < logits.vocabulary % 8)
        total.add({row[logits.vocabulary - 1 - threadIdx.x], 1});
    total.add_in_warp();
    if (lane_index() == 0) of_warps[threadIdx.x / 32] = total;
    __syncthreads();
    total = lane_index() < blockDim.x / 32 ? of_warps[lane_index()] : Total{-FLT_MAX, 0};
    total.add_in_warp();
    const float log_total = total.largest + logf(total.sum);
    if (threadIdx.x == 0) logits.losses[blockIdx.x] = log_total - of_target;
    return log_total;
}

// The batch's loss is the mean of its tokens'.
template <typename Value>
static __device__ void replace_by_gradients(const Logits<Value> &logits, float log_total) {
    Value *row = logits.row();
    const int target = logits.targets[blockIdx.x];
    const float share = 1.0f / logits.rows, from = log_total - logf(share);
#pragma unroll 4
    for (int column = threadIdx.x * 8; column < logits.pitch; column += blockDim.x * 8) {
        const Eight<Value> values = load_eight(&row[column]);
        Eight<float> gradients;
        for (int i = 0; i < 8; i++)
            gradients.values[i] = exp_from(values[i], from);
        if (column == target / 8 * 8 || column + 8 > logits.vocabulary) { // which is rare
            for (int i = 0; i < 8; i++) {
                if (column + i == target) gradients.values[i] -= share;
                if (column + i >= logits.vocabulary) gradients.values[i] = 0;
            }
        }
        store_eight(&row[column], gradients);
    }
}

template <typename Value> static __global__ void find_losses(Logits<Value> logits) {
    const float log_total = find_loss(logits);
    if (threadIdx.x == 0) logits.log_totals[blockIdx.x] = log_total;
}

template <typename Value> static __global__ void logit_gradients(Logits<Value> logits) {
    replace_by_gradients(logits, logits.log_totals[blockIdx.x]);
}

// A GeForce's multiprocessor has room for only one block of this size.
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define CLASSIFIERS_AT_ONCE 2
#else
#define CLASSIFIERS_AT_ONCE 1
#endif

// The second reading of the row finds it still in the L2 cache.
template <typename Value>
static __global__ void __launch_bounds__(1024, CLASSIFIERS_AT_ONCE) classify(Logits<Value> logits) {
    replace_by_gradients(logits, find_loss(logits));
}

// ---- AdamW

struct Parameters {
    size_t count, in_matrices;
    float *weights, *gradients;
    float *means, *squares; // running means of each gradient, and of its square
    bf16 *rounded;          // the weights as the tensor cores take them, or null
};

// The means start from 0, and `mean_share` and `square_share` say how much of them is real by now.
static __global__ void adamw(Parameters p, AdamW a, float mean_share, float square_share) {
    const size_t at = first_of_eight();
    if (at >= p.count) return;
    const Eight<float> gradients = load_eight(&p.gradients[at]);
    Eight<float> weights = load_eight(&p.weights[at]), means = load_eight(&p.means[at]),
                 squares = load_eight(&p.squares[at]);
    const float kept = at < p.in_matrices ? 1 - a.rate * a.decay : 1;
    for (int i = 0; i < 8; i++) {
        means.values[i] = a.beta1 * means[i] + (1 - a.beta1) * gradients[i];
        squares.values[i] = a.beta2 * squares[i] + (1 - a.beta2) * gradients[i] * gradients[i];
        const float direction =
            means[i] / mean_share / (sqrtf(squares[i] / square_share) + a.epsilon);
        weights.values[i] = kept * weights[i] - a.rate * direction;
    }
    store_eight(&p.weights[at], weights);
    store_eight(&p.means[at], means);
    store_eight(&p.squares[at], squares);
    if (p.rounded) store_eight(&p.rounded[at], weights);
}

static __global__ void round_weights(Parameters p) {
    const size_t at = first_of_eight();
    if (at < p.count) store_eight(&p.rounded[at], load_eight(&p.weights[at]));
}
