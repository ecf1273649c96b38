// What a model keeps on the GPU, and each kind of layer, forward and backward. What is written
// here for floats alone, bfloat16.cuh has again.
#pragma once

#include "../attention_backward/library.cuh"
#include "products.cuh"

// Each has a row for every token of the batch.
template <typename Value> struct Normed {
    Value *input, *output;
    Moments *moments;
};

// A layer's activations: what its forward pass keeps for its backward pass.
template <typename Value> struct Kept {
    Normed<Value> before_attention, before_mlp;
    Value *qkv, *mixed, *hidden, *activated;
    float *log_totals;
};

template <typename Value> struct Model {
    const Layout *layout;
    Parameters parameters;
    Batch batch;
    Workshop<Value> workshop;

    std::vector<Kept<Value>> kept;
    Normed<Value> before_logits;
    Logits<Value> logits;

    // One layer's gradients. The next layer down uses the same room.
    Value *dx, *d_normed, *d_qkv, *d_mixed;
    attention_backward::Summary *summaries; // with bfloat16s
    float *weights_of_keys, *d_scores;      // with floats
};

static const float *weights_at(const Model<float> &m, size_t start) {
    return &m.parameters.weights[start];
}

// ---- The embeddings

template <typename Value> static void embedding_forward(const Model<Value> &m, Value *x) {
    const Layout &at = *m.layout;
    const float *weights = m.parameters.weights;
    embed<<<blocks_for_eights((size_t)m.batch.count() * at.shape.width), THREADS>>>(
        m.batch, &weights[at.tokens], &weights[at.positions], x, at.shape.width);
}

template <typename Value> static void embedding_backward(const Model<Value> &m, const Value *dx) {
    const Layout &at = *m.layout;
    float *gradients = m.parameters.gradients;
    const size_t rows = max(at.shape.vocabulary, m.batch.length);
    embed_backward<<<blocks_for_eights(rows * at.shape.width), THREADS>>>(
        m.batch, dx, &gradients[at.tokens], &gradients[at.positions], at.shape);
}

// ---- Layer normalisation

template <typename Value>
static void norm_forward(const Model<Value> &m, Norm norm, Normed<Value> x) {
    const float *weights = m.parameters.weights;
    normalise<<<blocks_for(m.batch.count(), THREADS / 32), THREADS>>>(
        x.input, &weights[norm.gain], &weights[norm.bias], x.output, x.moments, m.batch.count(),
        m.layout->shape);
}

static void run_backward(backward::TensorsOf<float> t, const Workshop<float> &w) {
    backward::run_in_two_passes(t, w.parts);
}

enum Into { SET_DX, ADD_TO_DX };

template <typename Value>
static void norm_backward(const Model<Value> &m, Norm norm, Normed<Value> x, const Value *dy,
                          Into into) {
    const Parameters &p = m.parameters;
    run_backward({m.batch.count(), m.layout->shape.width, x.input, dy, &p.weights[norm.gain],
                  x.moments, m.dx, &p.gradients[norm.gain], &p.gradients[norm.bias],
                  into == ADD_TO_DX},
                 m.workshop);
}

// ---- A linear layer

template <typename Value>
static void linear_forward(const Model<Value> &m, Linear linear, const Value *x,
                           Epilogue<Value> y) {
    y.bias = weights_at(m, linear.bias);
    multiply(m.workshop,
             {{x, AS_IT_IS},
              {weights_at(m, linear.weights), TURNED},
              m.batch.count(),
              linear.outputs,
              linear.inputs},
             y);
}

template <typename Value>
static void linear_backward(const Model<Value> &m, Linear linear, const Value *x, const Value *dy,
                            Epilogue<Value> dx) {
    const int tokens = m.batch.count();
    float *gradients = m.parameters.gradients;
    const dim3 blocks(blocks_for(linear.outputs, 32 * 8),
                      min(blocks_for(tokens, ROWS_AT_ONCE), backward::MOST_PARTS / 2u));
    sum_columns<<<blocks, 32>>>(dy, tokens, linear.outputs, m.workshop.parts);
    backward::add_parts(m.workshop.parts, blocks.y, &gradients[linear.bias], linear.outputs);
    add_product(m.workshop, {{x, TURNED}, {dy, TURNED}, linear.inputs, linear.outputs, tokens},
                &gradients[linear.weights]);
    multiply(m.workshop,
             {{dy, AS_IT_IS},
              {weights_at(m, linear.weights), AS_IT_IS},
              tokens,
              linear.inputs,
              linear.outputs},
             dx);
}

// ---- Attention. A token's row of qkv has every head's query, then their keys, then their values.

template <typename Value> static attention::Sizes attention_sizes(const Model<Value> &m) {
    const Shape s = m.layout->shape;
    return {m.batch.texts * s.heads, m.batch.length, s.width / s.heads, true, (unsigned)s.heads, 3};
}

template <typename Value>
static attention_backward::TensorsOf<Value> attention_tensors(const Model<Value> &m,
                                                              const Kept<Value> &k) {
    const size_t width = m.layout->shape.width;
    return {{k.qkv, k.qkv + width, k.qkv + 2 * width, k.mixed, k.log_totals},
            m.d_mixed,
            m.d_qkv,
            m.d_qkv + width,
            m.d_qkv + 2 * width,
            m.summaries};
}

static void attend_forward(const Model<float> &m, const Kept<float> &kept) {
    const attention::Sizes s = attention_sizes(m);
    const attention::TensorsOf<float> t = attention_tensors(m, kept).forward;
    attention::find_weights(t, m.weights_of_keys, s);
    attention::mix_values<<<s.heads * s.length, s.width>>>(t, m.weights_of_keys, s);
}

static void attend_backward(const Model<float> &m, const Kept<float> &kept) {
    attention_backward::run_with_matrices(attention_tensors(m, kept), m.weights_of_keys, m.d_scores,
                                          attention_sizes(m));
}

// ---- The logits. Their weights are the tokens' embeddings, which so get a gradient from each end.

template <typename Value> static void logits_forward(const Model<Value> &m, const Value *x) {
    const Layout &at = *m.layout;
    multiply(m.workshop,
             {{x, AS_IT_IS},
              {weights_at(m, at.tokens), AS_IT_IS},
              m.batch.count(),
              at.padded_vocabulary,
              at.shape.width},
             {m.logits.values});
}

template <typename Value>
static void logits_backward(const Model<Value> &m, const Value *x, Value *dx) {
    const Layout &at = *m.layout;
    const Value *dy = m.logits.values;
    const int tokens = m.batch.count(), width = at.shape.width;
    add_product(m.workshop, {{dy, TURNED}, {x, TURNED}, at.padded_vocabulary, width, tokens},
                &m.parameters.gradients[at.tokens]);
    multiply(
        m.workshop,
        {{dy, AS_IT_IS}, {weights_at(m, at.tokens), TURNED}, tokens, width, at.padded_vocabulary},
        {dx});
}
