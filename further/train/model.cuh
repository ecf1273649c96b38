// One step of training GPT-2, from top to bottom: forward, the loss, backward, and the update.
// The backward pass has the forward pass's lines in the opposite order.
#pragma once

#include "layers.cuh"

template <typename Value> static void forward_pass(const Model<Value> &m) {
    const std::vector<Layer> &layers = m.layout->layers;
    embedding_forward(m, m.kept[0].before_attention.input);
    for (size_t i = 0; i < layers.size(); i++) {
        const Layer &layer = layers[i];
        const Kept<Value> &k = m.kept[i];
        const Normed<Value> &next =
            i + 1 < layers.size() ? m.kept[i + 1].before_attention : m.before_logits;

        norm_forward(m, layer.attention_norm, k.before_attention);
        linear_forward(m, layer.qkv, k.before_attention.output, {k.qkv});
        attend_forward(m, k);
        linear_forward(m, layer.project, k.mixed,
                       {k.before_mlp.input, ADD_RESIDUAL, k.before_attention.input});

        norm_forward(m, layer.mlp_norm, k.before_mlp);
        linear_forward(m, layer.expand, k.before_mlp.output, {k.hidden, ALSO_GELU, k.activated});
        linear_forward(m, layer.contract, k.activated,
                       {next.input, ADD_RESIDUAL, k.before_mlp.input});
    }
    norm_forward(m, m.layout->last_norm, m.before_logits);
    logits_forward(m, m.before_logits.output);
    HANDLE_ERROR(cudaGetLastError());
}

// Gives each token its loss, and turns the logits into their gradients.
template <typename Value> static void find_loss_and_gradients(const Model<Value> &m) {
    const unsigned threads = 32 * min(blocks_for(m.logits.vocabulary, 32 * 8), 32u);
    if (m.workshop.ways.fuses_classifier) {
        classify<<<m.logits.rows, threads>>>(m.logits);
    } else {
        find_losses<<<m.logits.rows, threads>>>(m.logits);
        logit_gradients<<<m.logits.rows, threads>>>(m.logits);
    }
}

// m.dx is the gradient of x, the residual stream. Each half of a layer was added to x, so that
// gradient is also the half's own dy, and the half adds to it.
template <typename Value> static void backward_pass(const Model<Value> &m) {
    const std::vector<Layer> &layers = m.layout->layers;
    logits_backward(m, m.before_logits.output, m.d_normed);
    norm_backward(m, m.layout->last_norm, m.before_logits, m.d_normed, SET_DX);
    for (size_t i = layers.size(); i-- > 0;) {
        const Layer &layer = layers[i];
        const Kept<Value> &k = m.kept[i];

        Value *d_hidden = k.activated; // whose last use comes just before
        linear_backward(m, layer.contract, k.activated, m.dx, {d_hidden, TIMES_SLOPE, k.hidden});
        linear_backward(m, layer.expand, k.before_mlp.output, d_hidden, {m.d_normed});
        norm_backward(m, layer.mlp_norm, k.before_mlp, m.d_normed, ADD_TO_DX);

        linear_backward(m, layer.project, k.mixed, m.dx, {m.d_mixed});
        attend_backward(m, k);
        linear_backward(m, layer.qkv, k.before_attention.output, m.d_qkv, {m.d_normed});
        norm_backward(m, layer.attention_norm, k.before_attention, m.d_normed, ADD_TO_DX);
    }
    embedding_backward(m, m.dx);
    HANDLE_ERROR(cudaGetLastError());
}

// Every backward pass adds to the gradients.
static void clear_gradients(Parameters p) {
    HANDLE_ERROR(cudaMemsetAsync(p.gradients, 0, p.count * sizeof(float)));
}

static void update(Parameters p, AdamW a) {
    adamw<<<blocks_for_eights(p.count), THREADS>>>(p, a, 1 - powf(a.beta1, a.step),
                                                   1 - powf(a.beta2, a.step));
    HANDLE_ERROR(cudaGetLastError());
}

template <typename Value> static void take_step(const Model<Value> &m, AdamW optimiser) {
    clear_gradients(m.parameters);
    forward_pass(m);
    find_loss_and_gradients(m);
    backward_pass(m);
    update(m.parameters, optimiser);
}

// ---- The steps of the ladder

// A run has only the models that its steps need.
struct Job {
    Model<float> floats;
    Model<bf16> bfloat16s;
    AdamW optimiser;
};

static void launch_float(Job *job) {
    take_step(job->floats, job->optimiser);
}

// Attention's tensor-core kernels take only some widths of head.
static bool can_use_bfloat16(Shape s, Generation generation) {
    return generation >= AMPERE && s.width == 64 * s.heads;
}

// ---- not-cleared: WRONG ON PURPOSE
// The gradients are added to whatever was there: junk at first, and then the earlier steps'.

static void launch_not_cleared(Job *job) {
    forward_pass(job->floats);
    find_loss_and_gradients(job->floats);
    backward_pass(job->floats);
    update(job->floats.parameters, job->optimiser);
}
