// The backward pass of attention: the steps for any GPU. For one query and one key,
//
//     weight   = exp(q . k / sqrt(width) - log_total)       as in the forward pass
//     d_weight = d_out . v
//     d_score  = weight * (d_weight - delta) / sqrt(width)    where delta = d_out . out
//
//     dq += d_score * k        summed over keys
//     dk += d_score * q        summed over queries
//     dv += weight * d_out     the same
#pragma once

#include "../attention/library.cuh"
#include "common/ptx/eight.cuh"

using attention::keys_seen_by;
using attention::of_output;
using attention::pitch_of;
using attention::Sizes;
using attention::start_of_row;

// All that the backward pass needs to know of a query's whole row of scores.
struct __align__(8) Summary {
    float log_total, delta;
};

// This lesson's values are bfloat16s. Training also uses `scores` on floats.
template <typename Value> struct TensorsOf {
    attention::TensorsOf<Value> forward; // q, k, v, out and log_totals
    const Value *d_out;
    Value *dq, *dk, *dv;
    Summary *summaries; // room for padded_length() of each head
};
typedef TensorsOf<bf16> Tensors;

struct Job {
    Tensors tensors;
    Sizes sizes;
    float *weights, *d_scores; // length x length for each head, which only `scores` needs
    Generation generation;
};

enum { THREADS = 128, MOST_TILE = 128 };

static __host__ __device__ int padded_length(Sizes s) {
    return (s.length + MOST_TILE - 1) / MOST_TILE * MOST_TILE;
}

static __device__ bool sees(int query, int key, Sizes s) {
    return query < s.length && key < keys_seen_by(query, s);
}

template <typename Value> static __device__ float dot(const Value *a, const Value *b, int width) {
    float sum = 0;
    for (int i = 0; i < width; i++)
        sum += (float)a[i] * (float)b[i];
    return sum;
}

// ---- scores
// The formulas as they are written, with a matrix of weights and one of d_scores. Each kernel has a
// block for every token.

template <typename Value>
static __global__ void find_d_scores(TensorsOf<Value> t, const float *weights, float *d_scores,
                                     Sizes s) {
    const int head = blockIdx.x / s.length, query = blockIdx.x % s.length;
    if ((int)threadIdx.x >= keys_seen_by(query, s)) return;
    const size_t own = start_of_row(of_output(s), head, query), row = (size_t)blockIdx.x * s.length;
    const float delta = dot(&t.d_out[own], &t.forward.out[own], s.width);
    for (int key = threadIdx.x; key < keys_seen_by(query, s); key += blockDim.x) {
        const float d_weight =
            dot(&t.d_out[own], &t.forward.v[start_of_row(s, head, key)], s.width);
        d_scores[row + key] = weights[row + key] * (d_weight - delta) * rsqrtf(s.width);
    }
}

// A thread for each column. dq goes along a row of the matrices, and dk and dv go down a column.
template <typename Value>
static __global__ void mix_gradients(TensorsOf<Value> t, const float *weights,
                                     const float *d_scores, Sizes s) {
    const size_t head = blockIdx.x / s.length, token = blockIdx.x % s.length, length = s.length;
    const size_t matrix = head * length * length, first = start_of_row(s, head, 0) + threadIdx.x;
    const Value *d_out = &t.d_out[start_of_row(of_output(s), head, 0) + threadIdx.x];
    const size_t pitch = pitch_of(s);
    float dq = 0, dk = 0, dv = 0;
    for (int key = 0; key < keys_seen_by(token, s); key++)
        dq += d_scores[matrix + token * length + key] * (float)t.forward.k[first + key * pitch];
    for (size_t query = s.causal ? token : 0; query < length; query++) {
        dk += d_scores[matrix + query * length + token] * (float)t.forward.q[first + query * pitch];
        dv +=
            weights[matrix + query * length + token] * (float)d_out[query * pitch_of(of_output(s))];
    }
    t.dq[first + token * pitch] = Value(dq);
    t.dk[first + token * pitch] = Value(dk);
    t.dv[first + token * pitch] = Value(dv);
}

template <typename Value>
static void run_with_matrices(TensorsOf<Value> t, float *weights, float *d_scores, Sizes s) {
    attention::find_weights(t.forward, weights, s);
    find_d_scores<<<s.heads * s.length, THREADS>>>(t, weights, d_scores, s);
    mix_gradients<<<s.heads * s.length, s.width>>>(t, weights, d_scores, s);
    HANDLE_ERROR(cudaGetLastError());
}

static void launch_scores(Job *job) {
    run_with_matrices(job->tensors, job->weights, job->d_scores, job->sizes);
}

// ---- recompute
// No matrices. With a query's summary, any one weight can be worked out again where it is needed.

// Eight lanes take a query. Past the end, a log_total of infinity makes every weight 0.
static __global__ void summarise(Tensors t, Sizes s) {
    const unsigned blocks_in_head = padded_length(s) / (THREADS / 8),
                   head = blockIdx.x / blocks_in_head;
    const int query = blockIdx.x % blocks_in_head * (THREADS / 8) + threadIdx.x / 8;
    const size_t start = start_of_row(of_output(s), head, query);
    float delta = 0;
    for (int column = threadIdx.x % 8 * 8; column < s.width && query < s.length; column += 64) {
        const Eight<bf16> d_out = load_eight(&t.d_out[start + column]),
                          out = load_eight(&t.forward.out[start + column]);
        for (int i = 0; i < 8; i++)
            delta += d_out[i] * out[i];
    }
    for (int gap = 4; gap > 0; gap /= 2)
        delta += __shfl_xor_sync(~0u, delta, gap);
    if (threadIdx.x % 8 == 0)
        t.summaries[(size_t)head * padded_length(s) + query] = {
            query < s.length ? t.forward.log_totals[(size_t)head * s.length + query] : INFINITY,
            delta};
}

static void find_summaries(Job *job) {
    const Sizes s = job->sizes;
    summarise<<<s.heads *(padded_length(s) / (THREADS / 8)), THREADS>>>(job->tensors, s);
}

// One launch owns queries and goes through the keys, and another owns keys and goes through the
// queries. So no two blocks add to one gradient. The two are mirror images:
//
//                  own tokens    other tokens    gradients
//     QUERIES      q, d_out      k, v            dq
//     KEYS         k, v          q, d_out        dk, dv
enum Side { QUERIES, KEYS };

// The tokens of a block, and the range of the others that any of them meets.
struct Share {
    int head, top, first, end;
};

// Under a causal mask the early keys have the most work, as the late queries do, so they go first.
static __device__ Share share_of_block(Side side, Sizes s, int rows) {
    const attention::Share own = attention::share_of_block(s, rows);
    if (side == QUERIES) return {own.head, own.top, 0, keys_seen_by(own.top + rows - 1, s)};
    const int top = (s.length - 1) / rows * rows - own.top;
    return {own.head, top, s.causal ? top : 0, s.length};
}

enum { TEAM = 4, TEAMS = THREADS / TEAM }; // lanes that share a token's columns

struct Pair {
    float weight, d_score;
};

// Every lane of a team gets the result.
static __device__ Pair recompute_pair(const Tensors &t, Sizes s, int head, int query, int key) {
    const size_t at_query = start_of_row(s, head, query), at_key = start_of_row(s, head, key);
    const bf16 *d_out = &t.d_out[start_of_row(of_output(s), head, query)];
    float score = 0, d_weight = 0;
    for (int column = threadIdx.x % TEAM * 8; column < s.width; column += TEAM * 8) {
        const Eight<bf16> q = load_eight(&t.forward.q[at_query + column]),
                          k = load_eight(&t.forward.k[at_key + column]),
                          v = load_eight(&t.forward.v[at_key + column]),
                          d = load_eight(&d_out[column]);
        for (int i = 0; i < 8; i++)
            score += q[i] * k[i], d_weight += d[i] * v[i];
    }
    for (int gap = TEAM / 2; gap > 0; gap /= 2) {
        score += __shfl_xor_sync(~0u, score, gap);
        d_weight += __shfl_xor_sync(~0u, d_weight, gap);
    }
    if (!sees(query, key, s)) return {0, 0};
    const Summary summary = t.summaries[(size_t)head * padded_length(s) + query];
    const float weight = __expf(score * rsqrtf(s.width) - summary.log_total);
    return {weight, weight * (d_weight - summary.delta) * rsqrtf(s.width)};
}

// One lane's columns of a token's gradient.
template <int WIDTH> struct Gradient {
    Eight<float> sums[WIDTH / TEAM / 8] = {};

    __device__ void add(float factor, const bf16 *row) {
#pragma unroll
        for (int part = 0; part < WIDTH / TEAM / 8; part++) {
            const Eight<bf16> values = load_eight(&row[(part * TEAM + threadIdx.x % TEAM) * 8]);
            for (int i = 0; i < 8; i++)
                sums[part].values[i] += factor * values[i];
        }
    }

    __device__ void store(bf16 *row) const {
#pragma unroll
        for (int part = 0; part < WIDTH / TEAM / 8; part++)
            store_eight(&row[(part * TEAM + threadIdx.x % TEAM) * 8], sums[part]);
    }
};

// A team past the end must still join in the shuffles, so it repeats the last token.
template <int WIDTH> static __global__ void query_gradients(Tensors t, Sizes s) {
    const Share share = share_of_block(QUERIES, s, TEAMS);
    const int own = share.top + threadIdx.x / TEAM, query = min(own, s.length - 1);
    Gradient<WIDTH> dq;
    for (int key = share.first; key < share.end; key++)
        dq.add(recompute_pair(t, s, share.head, query, key).d_score,
               &t.forward.k[start_of_row(s, share.head, key)]);
    if (own == query) dq.store(&t.dq[start_of_row(s, share.head, query)]);
}

template <int WIDTH> static __global__ void key_gradients(Tensors t, Sizes s) {
    const Share share = share_of_block(KEYS, s, TEAMS);
    const int own = share.top + threadIdx.x / TEAM, key = min(own, s.length - 1);
    Gradient<WIDTH> dk, dv;
    for (int query = share.first; query < share.end; query++) {
        const Pair pair = recompute_pair(t, s, share.head, query, key);
        dk.add(pair.d_score, &t.forward.q[start_of_row(s, share.head, query)]);
        dv.add(pair.weight, &t.d_out[start_of_row(of_output(s), share.head, query)]);
    }
    if (own != key) return;
    dk.store(&t.dk[start_of_row(s, share.head, key)]);
    dv.store(&t.dv[start_of_row(s, share.head, key)]);
}

static void find_key_gradients(Job *job) {
    const auto kernel = job->sizes.width == 64 ? key_gradients<64> : key_gradients<128>;
    kernel<<<attention::blocks_of(job->sizes, TEAMS), THREADS>>>(job->tensors, job->sizes);
}

static void find_query_gradients(Job *job) {
    const auto kernel = job->sizes.width == 64 ? query_gradients<64> : query_gradients<128>;
    kernel<<<attention::blocks_of(job->sizes, TEAMS), THREADS>>>(job->tensors, job->sizes);
}

static void launch_recompute(Job *job) {
    find_summaries(job);
    find_query_gradients(job);
    find_key_gradients(job);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- shared-dq: WRONG ON PURPOSE
// A block that owns a key knows its d_scores, so it seems that it could add to dq as well. But the
// blocks of all the other keys are adding to the same dq.

static __global__ void add_to_dq(Tensors t, Sizes s) {
    const int head = blockIdx.x / s.length, key = blockIdx.x % s.length;
    const bf16 *k = &t.forward.k[start_of_row(s, head, key)];
    for (int query = 0; query < s.length; query++) {
        const float d_score = recompute_pair(t, s, head, query, key).d_score;
        bf16 *dq = &t.dq[start_of_row(s, head, query)];
        for (int column = threadIdx.x; column < s.width; column += 32)
            dq[column] = bf16((float)dq[column] + d_score * (float)k[column]);
    }
}

static void launch_shared_dq(Job *job) {
    const Sizes s = job->sizes;
    HANDLE_ERROR(cudaMemset(job->tensors.dq, 0, sizeof(bf16) * s.heads * s.length * s.width));
    find_summaries(job);
    add_to_dq<<<s.heads * s.length, 32>>>(job->tensors, s);
    find_key_gradients(job);
    HANDLE_ERROR(cudaGetLastError());
}
