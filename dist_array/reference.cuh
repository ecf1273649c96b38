// The CPU's result, which every step must match. It shares no function with the kernels.
#pragma once

#include "kernels.cuh"

static void distances_on_cpu(const float *x, float *out, size_t n, float ref) {
#pragma omp parallel for
    for (size_t i = 0; i < n; i++)
        out[i] = fabsf(x[i] - ref);
}
