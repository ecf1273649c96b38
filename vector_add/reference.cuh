// The CPU's result, which every step must match. It shares no function with the kernels.
#pragma once

#include "kernels.cuh"

static void add_on_cpu(const int *a, const int *b, int *c, size_t n) {
#pragma omp parallel for
    for (size_t i = 0; i < n; i++)
        c[i] = (int)((unsigned)a[i] + (unsigned)b[i]);
}
