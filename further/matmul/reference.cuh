// The CPU's result, which every step must match. It shares no function with the kernels.
#pragma once

#include "kernels.cuh"

static void multiply_on_cpu(const float *a, const float *b, float *c, size_t m, size_t n,
                            size_t k) {
    enum { BAND = 256 }; // so many columns of B stay in the CPU's cache
    for (size_t left = 0; left < n; left += BAND) {
        const size_t columns = min(n - left, (size_t)BAND);
#pragma omp parallel for
        for (size_t row = 0; row < m; row++) {
            double sums[BAND] = {};
            for (size_t i = 0; i < k; i++) {
#pragma omp simd
                for (size_t j = 0; j < columns; j++)
                    sums[j] += (double)a[row * k + i] * b[i * n + left + j];
            }
            for (size_t j = 0; j < columns; j++)
                c[row * n + left + j] = (float)sums[j];
        }
    }
}

// The elements lie evenly from -1 to 1, so no partial sum passes k, and hardly one passes 4
// sqrt(k). A half rounds 2^13 times as coarsely as a float, once in each factor of a product.
static double tolerance_for(int k, bool in_halves) {
    const double of_sums = demo_rounding_error(2.0 * k + 1, fmin(k, 4 * sqrt(k)));
    return of_sums + (in_halves ? demo_rounding_error(2.0 * k, 1 << 12) : 0);
}
