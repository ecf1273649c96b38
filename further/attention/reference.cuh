// The CPU's result, which every step must match. It shares no function with the kernels.
#pragma once

#include <vector>

#include "kernels.cuh"

static std::vector<float> floats_of(const bf16 *values, size_t count) {
    std::vector<float> floats(count);
    for (size_t i = 0; i < count; i++)
        floats[i] = __bfloat162float(values[i]);
    return floats;
}

static void attend_one_query(const float *q, const float *k, const float *v, bf16 *out, size_t keys,
                             size_t width) {
    std::vector<float> scores(keys);
    float largest = -INFINITY, mix[128] = {};
    for (size_t key = 0; key < keys; key++) {
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t i = 0; i < width; i++)
            sum += q[i] * k[key * width + i];
        scores[key] = sum / sqrtf((float)width);
        largest = fmaxf(largest, scores[key]);
    }
    double total = 0;
    for (size_t key = 0; key < keys; key++) {
        const float weight = expf(scores[key] - largest);
        total += weight;
#pragma omp simd
        for (size_t i = 0; i < width; i++)
            mix[i] += weight * v[key * width + i];
    }
    for (size_t i = 0; i < width; i++)
        out[i] = __float2bfloat16((float)(mix[i] / total));
}

static void attend_on_cpu(Tensors t, Sizes s) {
    enum { BATCH = 512 }; // queries that one core takes at a time
    const size_t width = s.width, length = s.length, count = length * width;
#pragma omp parallel for collapse(2) schedule(dynamic)
    for (size_t start = 0; start < s.heads * count; start += count) {
        for (size_t first = 0; first < length; first += BATCH) {
            const auto k = floats_of(t.k + start, count), v = floats_of(t.v + start, count);
            for (size_t query = first; query < min(first + BATCH, length); query++) {
                const size_t row = start + query * width;
                attend_one_query(floats_of(t.q + row, width).data(), k.data(), v.data(),
                                 &t.out[row], s.causal ? query + 1 : length, width);
            }
        }
    }
}

// The tensor cores take each weight as a bfloat16, which is off by at most 2^-8 of itself. The
// weights add up to 1, and no value passes 1, so an output moves by at most 2^-8. That bound needs
// every rounding to be the worst, which leaves room for the floats' far smaller errors.
static const double TOLERANCE = 0x1p-8;
