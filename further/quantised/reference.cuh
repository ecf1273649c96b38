// Quantises the weights, and multiplies, on the CPU. It shares no function with the kernels.
#pragma once

#include <vector>

#include "kernels.cuh"

struct Quantised {
    std::vector<unsigned> words;
    std::vector<bf16> scales, weights; // which the codes stand for
};

// A group's largest weight becomes 7 scales, or -7.
static Quantised quantise(const std::vector<bf16> &original, Sizes s) {
    Quantised q = {std::vector<unsigned>(original.size() / CODES_IN_A_WORD),
                   std::vector<bf16>(s.groups() * s.padded_n()), original};
#pragma omp parallel for
    for (size_t first = 0; first < original.size(); first += GROUP) {
        float largest = 0;
        for (size_t i = first; i < first + GROUP; i++)
            largest = fmaxf(largest, fabsf(original[i]));
        const float scale = q.scales[first / GROUP] = bf16(largest / 7);
        for (size_t i = first; i < first + GROUP; i++) {
            const float steps = scale == 0 ? 0 : rintf((float)original[i] / scale);
            q.words[i / CODES_IN_A_WORD] |= (unsigned)(steps + ZERO) << i % CODES_IN_A_WORD * 4;
            q.weights[i] = bf16(steps * scale);
        }
    }
    return q;
}

static std::vector<bf16> multiply_on_cpu(const std::vector<bf16> &a, const std::vector<bf16> &b,
                                         Sizes s) {
    const std::vector<float> inputs(a.begin(), a.end());
    std::vector<bf16> c((size_t)s.m * s.n);
#pragma omp parallel for
    for (size_t x = 0; x < (size_t)s.n; x++) {
        const std::vector<float> row(&b[x * s.padded_k()], &b[x * s.padded_k()] + s.k);
        for (size_t y = 0; y < (size_t)s.m; y++) {
            double sum = 0;
#pragma omp simd reduction(+ : sum)
            for (int i = 0; i < s.k; i++)
                sum += (double)inputs[y * s.padded_k() + i] * row[i];
            c[y * s.n + x] = bf16((float)sum);
        }
    }
    return c;
}
