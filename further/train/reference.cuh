// GPT-2's loss and gradients on the CPU, in doubles, for one text at a time. It shares no function
// with the kernels. The tests check the gradients by finite differences of the loss.
#pragma once

#include <algorithm>

#include "../attention_backward/reference.cuh"
#include "../backward/reference.cuh"
#include "parameters.cuh"

typedef std::vector<double> Doubles;

static Doubles transposed(const double *matrix, size_t rows, size_t columns) {
    Doubles result(rows * columns);
#pragma omp parallel for if (rows * columns > 1 << 16)
    for (size_t x = 0; x < columns; x++)
        for (size_t y = 0; y < rows; y++)
            result[x * rows + y] = matrix[y * columns + x];
    return result;
}

// C += A B, where A is m x k and B is k x n. A patch of C stays in the CPU's cache.
static void add_product_on_cpu(double *c, const double *a, const double *b, size_t m, size_t n,
                               size_t k) {
    enum { ROWS = 16, COLUMNS = 192 };
#pragma omp parallel for collapse(2) schedule(dynamic) if (m * n * k > 1 << 22)
    for (size_t top = 0; top < m; top += ROWS)
        for (size_t left = 0; left < n; left += COLUMNS)
            for (size_t i = 0, right = std::min(left + COLUMNS, n); i < k; i++)
                for (size_t y = top; y < std::min(top + ROWS, m); y++) {
                    const double factor = a[y * k + i];
#pragma omp simd
                    for (size_t x = left; x < right; x++)
                        c[y * n + x] += factor * b[i * n + x];
                }
}

struct TextOnCpu {
    struct Activations {
        Doubles x, normed, qkv, mixed, middle, middle_normed, hidden, activated;
    };
    const Layout &at;
    const double *weights;
    const int *text; // which has length + 1 tokens
    size_t length, width = at.shape.width, vocabulary = at.shape.vocabulary;
    std::vector<Activations> kept = {};
    Doubles x = {}, normed = {}, d_logits = {};

    static double tanh_in_gelu(double value) {
        return tanh(sqrt(2 / M_PI) * (value + 0.044715 * value * value * value));
    }

    HeadOnCpu head(const Doubles &qkv, size_t left) const {
        return {&qkv[left],
                &qkv[width + left],
                &qkv[2 * width + left],
                length,
                width / at.shape.heads,
                3 * width,
                width,
                true};
    }

    // ---- Forward

    Doubles norm(Norm n, const Doubles &in) const {
        Doubles out(in.size());
        for (size_t row = 0; row < in.size(); row += width)
            RowOnCpu(&in[row], (int)width, at.shape.epsilon)
                .forward(&weights[n.gain], &weights[n.bias], &out[row]);
        return out;
    }

    Doubles linear(Linear l, const Doubles &in, Doubles residual = {}) const {
        residual.resize(length * l.outputs);
        for (size_t i = 0; i < residual.size(); i++)
            residual[i] += weights[l.bias + i % l.outputs];
        add_product_on_cpu(residual.data(), in.data(), &weights[l.weights], length, l.outputs,
                           l.inputs);
        return residual;
    }

    void run_layer(const Layer &layer, Activations &k) {
        k.x = x;
        k.normed = norm(layer.attention_norm, k.x);
        k.qkv = linear(layer.qkv, k.normed);
        k.mixed.resize(x.size());
#pragma omp parallel for if (length > 256)
        for (size_t left = 0; left < width; left += width / at.shape.heads)
            head(k.qkv, left).forward(&k.mixed[left]);
        k.middle = linear(layer.project, k.mixed, k.x);
        k.middle_normed = norm(layer.mlp_norm, k.middle);
        k.activated = k.hidden = linear(layer.expand, k.middle_normed);
        for (double &value : k.activated)
            value *= 0.5 * (1 + tanh_in_gelu(value));
        x = linear(layer.contract, k.activated, k.middle);
    }

    // Returns each token's loss.
    Doubles forward() {
        for (size_t i = 0; i < length * width; i++)
            x.push_back(weights[at.tokens + text[i / width] * width + i % width] +
                        weights[at.positions + i]);
        for (const Layer &layer : at.layers)
            run_layer(layer, kept.emplace_back());
        normed = norm(at.last_norm, x);
        d_logits.resize(length * vocabulary);
        add_product_on_cpu(d_logits.data(), normed.data(),
                           transposed(&weights[at.tokens], vocabulary, width).data(), length,
                           vocabulary, width);
        Doubles losses(length);
        for (size_t token = 0; token < length; token++) {
            double *row = &d_logits[token * vocabulary], total = 0;
            const double largest = *std::max_element(row, row + vocabulary);
            for (size_t i = 0; i < vocabulary; i++)
                total += row[i] = exp(row[i] - largest);
            for (size_t i = 0; i < vocabulary; i++)
                row[i] /= total;
            losses[token] = -log(row[text[token + 1]]);
            row[text[token + 1]] -= 1;
        }
        return losses;
    }

    // ---- Backward, for the sum of the tokens' losses. Each adds to `gradients`.

    void norm_back(Norm n, const Doubles &in, const Doubles &dy, Doubles &dx,
                   double *gradients) const {
        for (size_t row = 0; row < in.size(); row += width)
            RowOnCpu(&in[row], (int)width, at.shape.epsilon)
                .backward(&weights[n.gain], &dy[row], &dx[row], &gradients[n.gain],
                          &gradients[n.bias]);
    }

    Doubles linear_back(Linear l, const Doubles &in, const Doubles &dy, double *gradients) const {
        for (size_t i = 0; i < dy.size(); i++)
            gradients[l.bias + i % l.outputs] += dy[i];
        add_product_on_cpu(&gradients[l.weights], transposed(in.data(), length, l.inputs).data(),
                           dy.data(), l.inputs, l.outputs, length);
        Doubles dx(in.size());
        add_product_on_cpu(dx.data(), dy.data(),
                           transposed(&weights[l.weights], l.inputs, l.outputs).data(), length,
                           l.inputs, l.outputs);
        return dx;
    }

    void layer_back(const Layer &layer, const Activations &k, Doubles &dx,
                    double *gradients) const {
        Doubles d_hidden = linear_back(layer.contract, k.activated, dx, gradients),
                d_qkv(k.qkv.size());
        for (size_t i = 0; i < d_hidden.size(); i++) {
            const double h = k.hidden[i], t = tanh_in_gelu(h);
            d_hidden[i] *=
                0.5 * (1 + t) + 0.5 * h * (1 - t * t) * sqrt(2 / M_PI) * (1 + 3 * 0.044715 * h * h);
        }
        norm_back(layer.mlp_norm, k.middle,
                  linear_back(layer.expand, k.middle_normed, d_hidden, gradients), dx, gradients);
        const Doubles d_mixed = linear_back(layer.project, k.mixed, dx, gradients);
#pragma omp parallel for if (length > 256)
        for (size_t left = 0; left < width; left += width / at.shape.heads)
            head(k.qkv, left)
                .backward(&d_mixed[left], &d_qkv[left], &d_qkv[width + left],
                          &d_qkv[2 * width + left]);
        norm_back(layer.attention_norm, k.x, linear_back(layer.qkv, k.normed, d_qkv, gradients), dx,
                  gradients);
    }

    void backward(double *gradients) const {
        Doubles d_normed(x.size()), dx(x.size());
        add_product_on_cpu(&gradients[at.tokens],
                           transposed(d_logits.data(), length, vocabulary).data(), normed.data(),
                           vocabulary, width, length);
        add_product_on_cpu(d_normed.data(), d_logits.data(), &weights[at.tokens], length, width,
                           vocabulary);
        norm_back(at.last_norm, x, d_normed, dx, gradients);
        for (size_t i = kept.size(); i-- > 0;)
            layer_back(at.layers[i], kept[i], dx, gradients);
        for (size_t i = 0; i < dx.size(); i++) {
            gradients[at.tokens + text[i / width] * width + i % width] += dx[i];
            gradients[at.positions + i] += dx[i];
        }
    }
};

// A weight after one step of AdamW.
inline double updated_on_cpu(double weight, double gradient, double mean, double square,
                             bool decays, AdamW a) {
    mean = (a.beta1 * mean + (1.0 - a.beta1) * gradient) / (1 - pow(a.beta1, a.step));
    square =
        (a.beta2 * square + (1.0 - a.beta2) * gradient * gradient) / (1 - pow(a.beta2, a.step));
    return weight - a.rate * ((decays ? a.decay * weight : 0) + mean / (sqrt(square) + a.epsilon));
}
