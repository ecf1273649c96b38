// What the persistent kernel has to do for a token, as a list that the host makes once.
#pragma once

#include "fused.cuh"

namespace persistent {

// A thread takes 8 columns of 6 rows of bfloat16s at a time, or of 3 rows of floats. What the whole
// block takes is a piece.
enum { WORKERS = 384, WARPS = WORKERS / 32, PIECE_BYTES = WORKERS * 8 * 12, MOST_LAYERS = 16 };

// A part of a head's attention is posted as its mix, and then its largest score and its total.
enum { PART = WIDEST_HEAD + 32 };

// One linear layer.
struct __align__(16) Step {
    const char *weights;
    const float *bias;
    int first, end; // of its rows. Each block narrows these to its own share
    int piece_rows, row_bytes;
    int in, parts, out; // places in the mail
    Norm norm;          // before qkv, expand and the logits
    Cache cache;        // attention comes before project
};

// The warps that it takes to span a row.
static __host__ __device__ int span_of(int columns) {
    return (columns + 32 * 8 - 1) / (32 * 8);
}

static bool can_run(Shape s) {
    return span_of(s.width) <= 4 && span_of(s.hidden) <= WARPS && s.layers <= MOST_LAYERS;
}

// Every vector of every layer has a place of its own in the mail, since a place is written once.
// The first is the token's embedding.
static std::vector<Step> plan_steps(const Job &job, int *mail_count) {
    const Shape s = job.model.shape;
    std::vector<Step> steps;
    *mail_count = 0;
    const auto places = [&](int count) {
        const int first = *mail_count;
        *mail_count += 32 * blocks_for(count, 32); // whole cache lines
        return first;
    };
    const auto add_step = [&](Matrix m, int in, Norm norm, Cache cache) {
        const int bytes = m.is_bfloat16 ? sizeof(bf16) : sizeof(float);
        steps.push_back({(const char *)m.weights, m.bias, 0, m.rows,
                         WARPS / span_of(m.columns) * 12 / bytes, m.columns * bytes, in,
                         places(cache.keys ? s.heads * SPLITS * PART : 0),
                         places(m.bias ? m.rows : 0), norm, cache});
        return steps.back().out;
    };
    int x = places(s.width);
    for (int i = 0; i < s.layers; i++) {
        const Layer &layer = job.model.layers[i];
        const int qkv = add_step(layer.qkv, x, layer.attention_norm, {});
        x = add_step(layer.project, qkv, {}, job.caches[i]);
        const int hidden = add_step(layer.expand, x, layer.mlp_norm, {});
        x = add_step(layer.contract, hidden, {}, {});
    }
    add_step(job.model.tokens, x, job.model.last_norm, {});
    return steps;
}

static int pieces_in_a_layer(const Model &model) {
    const size_t weights =
        model.shape.width * (4 * (size_t)model.shape.width + 2 * model.shape.hidden);
    return blocks_for(weights * (model.tokens.is_bfloat16 ? sizeof(bf16) : sizeof(float)),
                      PIECE_BYTES);
}

} // namespace persistent
