// Attention, softmax(Q K' / sqrt(width)) V, for each of many heads: the steps for any GPU.
// Q, K, V and the output each have a row for every token. A head's rows lie together.
#pragma once

#include "common/demo.cuh"
#include "common/ptx/exp2.cuh"
#include "common/ptx/tile.cuh"

struct Sizes {
    int heads, length, width; // the heads of the whole batch
    bool causal;              // a query sees no key that comes after it

    // A whole model keeps a token's heads side by side in one row, and its Q, K and V too.
    unsigned heads_in_a_row = 1, inputs_in_a_row = 1;
};

// This lesson's values are bfloat16s. Training also uses `scores` on floats.
template <typename Value> struct TensorsOf {
    const Value *q, *k, *v;
    Value *out;
    float *log_totals = NULL; // for training: the tensor cores' steps leave each query's here
};
typedef TensorsOf<bf16> Tensors;

struct Job {
    Tensors tensors;
    Sizes sizes;
    float *scores; // length x length for each head, which only `scores` needs
    Generation generation;
    int multiprocessors;
};

// From one row of Q, K or V to the next.
static __host__ __device__ unsigned pitch_of(Sizes s) {
    return s.inputs_in_a_row * s.heads_in_a_row * s.width;
}

static __device__ size_t start_of_row(Sizes s, unsigned head, int row) {
    return ((size_t)(head / s.heads_in_a_row) * s.length + row) * pitch_of(s) +
           head % s.heads_in_a_row * s.width;
}

// The output's rows hold nothing else.
inline __host__ __device__ Sizes of_output(Sizes s) {
    s.inputs_in_a_row = 1;
    return s;
}

// A query sees the keys from 0 up to, but not including, this one.
static __device__ int keys_seen_by(int query, Sizes s) {
    return s.causal ? min(query + 1, s.length) : s.length;
}

// ---- scores
// The formula as it is written: three kernels, with a matrix of scores between them.
// Each has a block for every query.

enum { THREADS = 128 };

template <typename Value>
static __global__ void find_scores(TensorsOf<Value> t, float *scores, Sizes s) {
    const int head = blockIdx.x / s.length, query = blockIdx.x % s.length;
    const Value *q = &t.q[start_of_row(s, head, query)];
    for (int key = threadIdx.x; key < keys_seen_by(query, s); key += blockDim.x) {
        const Value *k = &t.k[start_of_row(s, head, key)];
        float sum = 0;
        for (int i = 0; i < s.width; i++)
            sum += (float)q[i] * (float)k[i];
        scores[(size_t)blockIdx.x * s.length + key] = sum * rsqrtf(s.width);
    }
}

// A block is one warp.
static __global__ void scores_to_weights(float *scores, Sizes s) {
    float *row = &scores[(size_t)blockIdx.x * s.length], largest = -INFINITY, total = 0;
    const int seen = keys_seen_by(blockIdx.x % s.length, s);
    for (int key = threadIdx.x; key < seen; key += 32)
        largest = fmaxf(largest, row[key]);
    for (int gap = 16; gap > 0; gap /= 2)
        largest = fmaxf(largest, __shfl_xor_sync(~0u, largest, gap));
    for (int key = threadIdx.x; key < seen; key += 32)
        total += __expf(row[key] - largest);
    for (int gap = 16; gap > 0; gap /= 2)
        total += __shfl_xor_sync(~0u, total, gap);
    for (int key = threadIdx.x; key < seen; key += 32)
        row[key] = __expf(row[key] - largest) / total;
}

// A thread for each column.
template <typename Value>
static __global__ void mix_values(TensorsOf<Value> t, const float *weights, Sizes s) {
    const int head = blockIdx.x / s.length, query = blockIdx.x % s.length;
    const Value *v = &t.v[start_of_row(s, head, 0) + threadIdx.x];
    float sum = 0;
    for (int key = 0; key < keys_seen_by(query, s); key++)
        sum += weights[(size_t)blockIdx.x * s.length + key] * (float)v[(size_t)key * pitch_of(s)];
    t.out[start_of_row(of_output(s), head, query) + threadIdx.x] = Value(sum);
}

template <typename Value> static void find_weights(TensorsOf<Value> t, float *weights, Sizes s) {
    find_scores<<<s.heads * s.length, THREADS>>>(t, weights, s);
    scores_to_weights<<<s.heads * s.length, 32>>>(weights, s);
}

static void launch_scores(Job *job) {
    const Sizes s = job->sizes;
    find_weights(job->tensors, job->scores, s);
    mix_values<<<s.heads * s.length, s.width>>>(job->tensors, job->scores, s);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- online
// One kernel, and no matrix. A query goes through the keys once, and keeps the largest score so
// far. When a larger one comes, it scales down all that it has summed. A block's 32 queries share
// tiles of keys and values, and four lanes share each query's columns. It takes one head to a row.

enum { TEAM = 4, ONLINE_ROWS = THREADS / TEAM };

// The queries that a block takes.
struct Share {
    int head, top;
};

// Late queries see the most keys under a causal mask, so they start first, and short blocks fill
// the gaps at the end. Only 8 heads are in work at once, so their keys stay in the L2 cache.
static __device__ Share share_of_block(Sizes s, int rows) {
    const unsigned tiles = (s.length + rows - 1) / rows, within = blockIdx.x % (8 * tiles);
    const int first_head = blockIdx.x / (8 * tiles) * 8, heads = min(8, s.heads - first_head);
    return {first_head + (int)(within % heads), (int)(tiles - 1 - within / heads) * rows};
}

static unsigned blocks_of(Sizes s, int rows) {
    return s.heads * blocks_for(s.length, rows);
}

template <int WIDTH> struct KeysAndValues {
    float k[ONLINE_ROWS][WIDTH], v[ONLINE_ROWS][WIDTH];

    __device__ void load(Tensors t, size_t start, int count) {
        for (int i = threadIdx.x; i < count * WIDTH; i += THREADS) {
            k[i / WIDTH][i % WIDTH] = __bfloat162float(t.k[start + i]);
            v[i / WIDTH][i % WIDTH] = __bfloat162float(t.v[start + i]);
        }
    }
};

// One lane's part of a query: every fourth column.
template <int WIDTH> struct Query {
    float q[WIDTH / TEAM], mix[WIDTH / TEAM] = {};
    float largest = -INFINITY, total = 0;

    static __device__ int column(int i) {
        return i * TEAM + threadIdx.x % TEAM;
    }

    __device__ explicit Query(const bf16 *row) {
        for (int i = 0; i < WIDTH / TEAM; i++)
            q[i] = __bfloat162float(row[column(i)]) * rsqrtf(WIDTH);
    }

    __device__ void take(const float *key, const float *value, bool is_seen) {
        float score = 0;
        for (int i = 0; i < WIDTH / TEAM; i++)
            score += q[i] * key[column(i)];
        for (int gap = TEAM / 2; gap > 0; gap /= 2)
            score += __shfl_xor_sync(~0u, score, gap);
        if (!is_seen) return;

        const float new_largest = fmaxf(largest, score);
        const float shrink = __expf(largest - new_largest), weight = __expf(score - new_largest);
        largest = new_largest;
        total = total * shrink + weight;
        for (int i = 0; i < WIDTH / TEAM; i++)
            mix[i] = mix[i] * shrink + weight * value[column(i)];
    }

    __device__ void store(bf16 *row) const {
        for (int i = 0; i < WIDTH / TEAM; i++)
            row[column(i)] = __float2bfloat16(mix[i] / total);
    }
};

template <int WIDTH> static __global__ void attend_online(Tensors t, Sizes s) {
    __shared__ KeysAndValues<WIDTH> tile;
    const Share share = share_of_block(s, ONLINE_ROWS);
    const int row = share.top + threadIdx.x / TEAM;
    const int keys = keys_seen_by(share.top + ONLINE_ROWS - 1, s);

    // A team past the end still loads tiles, so it repeats the last query and stores nothing.
    Query<WIDTH> query(&t.q[start_of_row(s, share.head, min(row, s.length - 1))]);
    for (int first = 0; first < keys; first += ONLINE_ROWS) {
        const int count = min(keys - first, (int)ONLINE_ROWS);
        tile.load(t, start_of_row(s, share.head, first), count);
        __syncthreads();
        for (int i = 0; i < count; i++)
            query.take(tile.k[i], tile.v[i], first + i < keys_seen_by(row, s));
        __syncthreads();
    }
    if (row < s.length) query.store(&t.out[start_of_row(s, share.head, row)]);
}

static void launch_online(Job *job) {
    const Sizes s = job->sizes;
    const auto kernel = s.width == 64 ? attend_online<64> : attend_online<128>;
    kernel<<<blocks_of(s, ONLINE_ROWS), THREADS>>>(job->tensors, s);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- whole-tiles: WRONG ON PURPOSE
// It takes every tile of keys to be full. That is right at the lengths that people test first.

template <int WIDTH> static __global__ void attend_whole_tiles(Tensors t, Sizes s) {
    __shared__ KeysAndValues<WIDTH> tile;
    const Share share = share_of_block(s, ONLINE_ROWS);
    const int row = share.top + threadIdx.x / TEAM;
    Query<WIDTH> query(&t.q[start_of_row(s, share.head, min(row, s.length - 1))]);
    for (int first = 0; first < s.length; first += ONLINE_ROWS) {
        tile.load(t, start_of_row(s, share.head, first), ONLINE_ROWS);
        __syncthreads();
        for (int i = 0; i < ONLINE_ROWS; i++)
            query.take(tile.k[i], tile.v[i], !s.causal || first + i <= row);
        __syncthreads();
    }
    if (row < s.length) query.store(&t.out[start_of_row(s, share.head, row)]);
}

static void launch_whole_tiles(Job *job) {
    const Sizes s = job->sizes;
    const auto kernel = s.width == 64 ? attend_whole_tiles<64> : attend_whole_tiles<128>;
    kernel<<<blocks_of(s, ONLINE_ROWS), THREADS>>>(job->tensors, s);
    HANDLE_ERROR(cudaGetLastError());
}
