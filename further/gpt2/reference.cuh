// The CPU's result, which every step must match. It shares no function with the kernels, and takes
// the whole text through one layer after another.
#pragma once

#include "setup.cuh"

// In each of these, a matrix has a row for every token.

static Floats norm_on_cpu(Norm norm, const Floats &x, Shape s) {
    Floats out(x.size());
    for (size_t start = 0; start < x.size(); start += s.width) {
        double mean = 0, variance = 0;
        for (int i = 0; i < s.width; i++)
            mean += (double)x[start + i] / s.width;
        for (int i = 0; i < s.width; i++)
            variance += (x[start + i] - mean) * (x[start + i] - mean) / s.width;
        for (int i = 0; i < s.width; i++)
            out[start + i] =
                (float)((x[start + i] - mean) / sqrt(variance + s.epsilon) * norm.gain[i] +
                        norm.bias[i]);
    }
    return out;
}

static Floats linear_on_cpu(Matrix m, const Floats &x) {
    const size_t columns = m.columns, tokens = x.size() / columns;
    Floats out(tokens * m.rows);
#pragma omp parallel for
    for (int row = 0; row < m.rows; row++) {
        const float *weights = (const float *)m.weights + row * columns;
        for (size_t token = 0; token < tokens; token++) {
            const float *in = &x[token * columns];
            float sum = m.bias ? m.bias[row] : 0;
#pragma omp simd reduction(+ : sum)
            for (size_t i = 0; i < columns; i++)
                sum += weights[i] * in[i];
            out[token * m.rows + row] = sum;
        }
    }
    return out;
}

static Floats attend_on_cpu(const Floats &qkv, Shape s) {
    const size_t width = s.width, columns = width / s.heads, tokens = qkv.size() / (3 * width);
    Floats out(tokens * width);
#pragma omp parallel for
    for (size_t at = 0; at < out.size(); at += columns) {
        const size_t token = at / width, left = at % width;
        double total = 0, mix[WIDEST_HEAD] = {};
        for (size_t earlier = 0; earlier <= token; earlier++) {
            const float *key = &qkv[(3 * earlier + 1) * width + left], *value = key + width;
            double score = 0;
            for (size_t i = 0; i < columns; i++)
                score += (double)qkv[3 * token * width + left + i] * key[i];
            const double weight = exp(score / sqrt((double)columns)); // a double has the range
            total += weight;
            for (size_t i = 0; i < columns; i++)
                mix[i] += weight * value[i];
        }
        for (size_t i = 0; i < columns; i++)
            out[at + i] = (float)(mix[i] / total);
    }
    return out;
}

static void add_on_cpu(Floats &x, const Floats &change) {
    for (size_t i = 0; i < x.size(); i++)
        x[i] += change[i];
}

struct Reference {
    std::vector<Floats> qkv; // of each layer
    Floats logits;           // after the last token
};

// The model's weights are floats, on the host.
static Reference run_on_cpu(const Model &model, const std::vector<int> &text) {
    const Shape s = model.shape;
    Reference reference;
    Floats x;
    for (size_t position = 0; position < text.size(); position++)
        for (int i = 0; i < s.width; i++)
            x.push_back(((const float *)model.tokens.weights)[text[position] * s.width + i] +
                        ((const float *)model.positions.weights)[position * s.width + i]);
    for (const Layer &layer : model.layers) {
        reference.qkv.push_back(linear_on_cpu(layer.qkv, norm_on_cpu(layer.attention_norm, x, s)));
        add_on_cpu(x, linear_on_cpu(layer.project, attend_on_cpu(reference.qkv.back(), s)));
        Floats hidden = linear_on_cpu(layer.expand, norm_on_cpu(layer.mlp_norm, x, s));
        for (float &h : hidden)
            h = (float)(h / (1 + exp(-2 * sqrt(2 / M_PI) * (h + 0.044715 * h * h * h))));
        add_on_cpu(x, linear_on_cpu(layer.contract, hidden));
    }
    const Floats last(x.end() - s.width, x.end());
    reference.logits = linear_on_cpu(model.tokens, norm_on_cpu(model.last_norm, last, s));
    return reference;
}

// Both sides have the same weights, so only the order of their sums differs. The seeded weights
// keep every value near 1, and a token passes through four sums in a layer and one at the end.
static double tolerance_for(Shape s) {
    return demo_rounding_error((4.0 * s.layers + 1) * fmax(s.width, s.hidden), 1);
}
