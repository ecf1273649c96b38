// The CPU's result, which every step must match. It shares no function with the kernels.
#pragma once

#include "kernels.cuh"

static void multiply_on_cpu(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
    enum { BAND = 64 }; // so many rows of B, turned into columns, stay in the CPU's cache
    float *band = (float *)demo_malloc(sizeof(float) * BAND * s.k);
    for (int left = 0; left < s.n; left += BAND) {
        const int columns = min(s.n - left, (int)BAND);
        for (int j = 0; j < columns; j++)
            for (int i = 0; i < s.k; i++)
                band[i * BAND + j] = __bfloat162float(b[(left + j) * s.pitch + i]);
#pragma omp parallel for
        for (int row = 0; row < s.m; row++) {
            double sums[BAND] = {};
            for (int i = 0; i < s.k; i++) {
                const double factor = __bfloat162float(a[row * s.pitch + i]);
#pragma omp simd
                for (int j = 0; j < columns; j++)
                    sums[j] += factor * band[i * BAND + j];
            }
            for (int j = 0; j < columns; j++)
                c[(size_t)row * s.n + left + j] = __float2bfloat16((float)sums[j]);
        }
    }
    free(band);
}

// A product of two bfloat16s is exact in a float, so only the sums round. The elements lie evenly
// from -1 to 1, so hardly a partial sum passes 4 sqrt(k). Tensor cores round towards zero, so their
// errors do not cancel: allow a whole last bit for each 16 products, beside the usual error.
static double error_of_sums(int k) {
    const double largest = fmin(k, 4 * sqrt(k));
    return demo_rounding_error(k, largest) + (k / 16.0 + 1) * largest * 0x1p-23;
}
