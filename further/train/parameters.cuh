// Where each of GPT-2's parameters lies. They share one array, so one kernel can update them all,
// and their gradients lie at the same places in another.
#pragma once

#include <string>
#include <vector>

#include "../gpt2/shape.h"

struct Norm {
    size_t gain, bias; // which follows the gain
};

// The weights have a row for each input, as in the published file.
struct Linear {
    size_t weights, bias;
    int inputs, outputs;
};

struct Layer {
    Norm attention_norm;
    Linear qkv, project;
    Norm mlp_norm;
    Linear expand, contract;
};

// A vector has no rows.
struct NamedTensor {
    std::string name;
    size_t start;
    int rows, columns;

    size_t count() const {
        return (size_t)(rows ? rows : 1) * columns;
    }
};

// The matrices come first, since only they get weight decay.
struct Layout {
    Shape shape;
    int padded_vocabulary; // rows of zeros make each row of logits start on a cache line
    size_t in_matrices, count;
    size_t tokens = 0, positions = 0; // the two embeddings
    std::vector<Layer> layers;
    Norm last_norm = {};
    std::vector<NamedTensor> tensors;

    explicit Layout(Shape s)
        : shape(s), padded_vocabulary((s.vocabulary + 63) / 64 * 64),
          in_matrices(s.width * (padded_vocabulary + s.context +
                                 s.layers * (4 * (size_t)s.width + 2 * (size_t)s.hidden))),
          count(in_matrices) {
        size_t next = 0;
        const auto matrix = [&](const std::string &name, int rows, int columns, int room) {
            tensors.push_back({name + ".weight", next, rows, columns});
            next += (size_t)room * columns;
            return tensors.back().start;
        };
        const auto vector = [&](const std::string &name, int columns) {
            tensors.push_back({name, count, 0, columns});
            count += columns;
            return tensors.back().start;
        };
        const auto norm = [&](const std::string &name) {
            return Norm{vector(name + ".weight", s.width), vector(name + ".bias", s.width)};
        };
        const auto linear = [&](const std::string &name, int inputs, int outputs) {
            return Linear{matrix(name, inputs, outputs, inputs), vector(name + ".bias", outputs),
                          inputs, outputs};
        };
        tokens = matrix("wte", s.vocabulary, s.width, padded_vocabulary);
        positions = matrix("wpe", s.context, s.width, s.context);
        for (int i = 0; i < s.layers; i++) {
            const std::string h = "h." + std::to_string(i);
            layers.push_back({norm(h + ".ln_1"), linear(h + ".attn.c_attn", s.width, 3 * s.width),
                              linear(h + ".attn.c_proj", s.width, s.width), norm(h + ".ln_2"),
                              linear(h + ".mlp.c_fc", s.width, s.hidden),
                              linear(h + ".mlp.c_proj", s.hidden, s.width)});
        }
        last_norm = norm("ln_f");
    }
};

// The settings of one step of AdamW. Steps count from 1.
struct AdamW {
    int step;
    float rate, decay = 0.1f, beta1 = 0.9f, beta2 = 0.95f, epsilon = 1e-8f;
};
