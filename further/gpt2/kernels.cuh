// GPT-2, from top to bottom. Given a text's tokens, it gives every token of the vocabulary a score,
// or logit, for coming next.
//
//     x = the token's embedding + its position's
//     12 times:  x += project(attend(qkv(norm(x))))      looks at the earlier tokens
//                x += contract(gelu(expand(norm(x))))    works on this token alone
//     logits = every token's embedding . norm(x)
#pragma once

#include <cuda_bf16.h>

#include <vector>

#include "common/book.h"
#include "common/demo.cuh"
#include "shape.h"

// ---- The weights

struct Norm {
    const float *gain, *bias;
};

// A row of weights for each output. They are floats as published, or bfloat16s for speed.
struct Matrix {
    const void *weights;
    bool is_bfloat16;
    const float *bias; // or null
    int rows, columns;

    __device__ float at(int row, int column) const {
        const size_t i = (size_t)row * columns + column;
        return is_bfloat16 ? __bfloat162float(((const __nv_bfloat16 *)weights)[i])
                           : ((const float *)weights)[i];
    }
};

struct Layer {
    Norm attention_norm;
    Matrix qkv, project;
    Norm mlp_norm;
    Matrix expand, contract;
};

struct Model {
    Shape shape;
    Matrix tokens, positions;
    std::vector<Layer> layers;
    Norm last_norm;
};

// ---- What a run keeps on the GPU

// One layer's key and value for each position so far. A row has every head's, side by side.
struct Cache {
    float *keys, *values;
};

namespace persistent {
struct Piece;
}

struct Job {
    Model model;
    int *text;           // its tokens
    int position, token; // the one to work on. Positions count from 0
    std::vector<Cache> caches;
    float *x, *normed, *qkv, *mixed, *hidden, *change, *logits;

    // For tuned.cuh.
    int *device_position;
    struct Partial *partials;
    cudaGraphExec_t graph;
    bool is_hopper;

    // For persistent.cuh.
    struct DeviceArrays *of_text;
    const persistent::Piece *pieces;
    float *mail[2];
};

// ---- The operations

enum { THREADS = 128 };

static __device__ float sum_of_warp(float value) {
    for (int gap = 16; gap > 0; gap /= 2)
        value += __shfl_xor_sync(~0u, value, gap);
    return value;
}

static __global__ void embed(Matrix tokens, Matrix positions, const int *text, int position,
                             float *x) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < tokens.columns) x[i] = tokens.at(text[position], i) + positions.at(position, i);
}

// Gives x a mean of 0 and a variance of 1, and then the learned scale. One warp does it all.
static __global__ void layer_norm(Norm norm, const float *x, float *out, int n, float epsilon) {
    float sum = 0, squares = 0;
    for (int i = threadIdx.x; i < n; i += 32)
        sum += x[i];
    const float mean = sum_of_warp(sum) / n;
    for (int i = threadIdx.x; i < n; i += 32)
        squares += (x[i] - mean) * (x[i] - mean);
    const float scale = rsqrtf(sum_of_warp(squares) / n + epsilon);
    for (int i = threadIdx.x; i < n; i += 32)
        out[i] = (x[i] - mean) * scale * norm.gain[i] + norm.bias[i];
}

// out = matrix x + bias, with a warp for each row. Nearly all of the model's work is here.
static __global__ void linear(Matrix matrix, const float *x, float *out) {
    const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    if (row >= matrix.rows) return;
    float sum = 0;
    for (int i = lane; i < matrix.columns; i += 32)
        sum += matrix.at(row, i) * x[i];
    sum = sum_of_warp(sum);
    if (lane == 0) out[row] = sum + (matrix.bias ? matrix.bias[row] : 0);
}

// A smooth max(x, 0).
static __device__ float gelu_of(float x) {
    return 0.5f * x * (1 + tanhf(0.7978845608f * (x + 0.044715f * x * x * x)));
}

static __global__ void gelu(float *x, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] = gelu_of(x[i]);
}

static __global__ void add(float *x, const float *change, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] += change[i];
}

// qkv holds this token's query, key and value, one after another.
static __global__ void remember(const float *qkv, Cache cache, int position, int width) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= width) return;
    cache.keys[position * width + i] = qkv[width + i];
    cache.values[position * width + i] = qkv[2 * width + i];
}

// Attention for one query, with a block for each head. No mask is needed: there are no later keys.
static __global__ void attend(const float *query, Cache cache, int keys, float *out, Shape s) {
    extern __shared__ float scores[];
    const int columns = s.width / s.heads, left = blockIdx.x * columns;
    for (int key = threadIdx.x; key < keys; key += blockDim.x) {
        float sum = 0;
        for (int i = left; i < left + columns; i++)
            sum += query[i] * cache.keys[key * s.width + i];
        scores[key] = sum * rsqrtf(columns);
    }
    __syncthreads();

    if ((int)threadIdx.x >= columns) return;
    float largest = -INFINITY, total = 0, mix = 0;
    for (int key = 0; key < keys; key++)
        largest = fmaxf(largest, scores[key]);
    for (int key = 0; key < keys; key++) {
        const float weight = expf(scores[key] - largest);
        total += weight;
        mix += weight * cache.values[key * s.width + left + threadIdx.x];
    }
    out[left + threadIdx.x] = mix / total;
}

// ---- The model

static void run_norm(Job *job, Norm norm) {
    const Shape s = job->model.shape;
    layer_norm<<<1, 32>>>(norm, job->x, job->normed, s.width, s.epsilon);
}

static void run_linear(Matrix matrix, const float *x, float *out) {
    linear<<<blocks_for(matrix.rows, THREADS / 32), THREADS>>>(matrix, x, out);
}

// The token's key and value go to row `slot` of each cache.
static void run_layers(Job *job, int position, int slot) {
    const Model &model = job->model;
    const Shape s = model.shape;
    const int blocks = blocks_for(s.width, THREADS), keys = position + 1;
    embed<<<blocks, THREADS>>>(model.tokens, model.positions, job->text, position, job->x);

    for (int i = 0; i < s.layers; i++) {
        const Layer &layer = model.layers[i];
        run_norm(job, layer.attention_norm);
        run_linear(layer.qkv, job->normed, job->qkv);
        remember<<<blocks, THREADS>>>(job->qkv, job->caches[i], slot, s.width);
        attend<<<s.heads, THREADS, keys * sizeof(float)>>>(job->qkv, job->caches[i], keys,
                                                           job->mixed, s);
        run_linear(layer.project, job->mixed, job->change);
        add<<<blocks, THREADS>>>(job->x, job->change, s.width);

        run_norm(job, layer.mlp_norm);
        run_linear(layer.expand, job->normed, job->hidden);
        gelu<<<blocks_for(s.hidden, THREADS), THREADS>>>(job->hidden, s.hidden);
        run_linear(layer.contract, job->hidden, job->change);
        add<<<blocks, THREADS>>>(job->x, job->change, s.width);
    }
}

static void find_logits(Job *job) {
    run_norm(job, job->model.last_norm);
    run_linear(job->model.tokens, job->normed, job->logits);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- recompute
// The model as it is defined: the whole text goes in, for every new token.

static void launch_recompute(Job *job) {
    for (int position = 0; position <= job->position; position++)
        run_layers(job, position, position);
    find_logits(job);
}

// ---- cached
// A token never sees a later one, so the earlier keys and values cannot have changed. Keep them.

static void launch_cached(Job *job) {
    run_layers(job, job->position, job->position);
    find_logits(job);
}

// ---- late-cache: WRONG ON PURPOSE
// It takes the text's length for the newest token's place, which is one less.

static void launch_late_cache(Job *job) {
    const int length = job->position + 1;
    run_layers(job, job->position, length % job->model.shape.context);
    find_logits(job);
}
