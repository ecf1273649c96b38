// One head of attention on the CPU, in doubles, forward and backward. It shares no function with
// the kernels. The tests check the backward pass by finite differences of the forward one.
#pragma once

#include <math.h>

#include <vector>

struct HeadOnCpu {
    const double *q, *k, *v;
    size_t length, width;
    size_t pitch, out_pitch; // from one token's row to the next
    bool causal;

    double dot(const double *a, const double *b) const {
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t i = 0; i < width; i++)
            sum += a[i] * b[i];
        return sum;
    }

    void add(double *to, double factor, const double *row) const {
#pragma omp simd
        for (size_t i = 0; i < width; i++)
            to[i] += factor * row[i];
    }

    // Gives a weight for each key that the query sees, and returns its log-sum-exp.
    double weigh(size_t query, std::vector<double> &weights) const {
        weights.resize(causal ? query + 1 : length);
        double largest = -INFINITY, total = 0;
        for (size_t key = 0; key < weights.size(); key++) {
            weights[key] = dot(&q[query * pitch], &k[key * pitch]) / sqrt((double)width);
            largest = fmax(largest, weights[key]);
        }
        for (double &weight : weights)
            total += weight = exp(weight - largest);
        for (double &weight : weights)
            weight /= total;
        return largest + log(total);
    }

    // Both passes add to their results.
    void forward(double *out, float *log_totals = NULL) const {
        std::vector<double> weights;
        for (size_t query = 0; query < length; query++) {
            const double log_total = weigh(query, weights);
            if (log_totals) log_totals[query] = (float)log_total;
            for (size_t key = 0; key < weights.size(); key++)
                add(&out[query * out_pitch], weights[key], &v[key * pitch]);
        }
    }

    void backward(const double *d_out, double *dq, double *dk, double *dv) const {
        std::vector<double> weights, d_weights(length);
        for (size_t query = 0; query < length; query++, d_out += out_pitch) {
            weigh(query, weights);
            double mean = 0;
            for (size_t key = 0; key < weights.size(); key++) {
                d_weights[key] = dot(d_out, &v[key * pitch]);
                mean += weights[key] * d_weights[key];
            }
            for (size_t key = 0; key < weights.size(); key++) {
                const double d_score = weights[key] * (d_weights[key] - mean) / sqrt((double)width);
                add(&dq[query * pitch], d_score, &k[key * pitch]);
                add(&dk[key * pitch], d_score, &q[query * pitch]);
                add(&dv[key * pitch], weights[key], d_out);
            }
        }
    }
};
