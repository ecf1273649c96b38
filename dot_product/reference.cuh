// The CPU's result, which every step must match. It shares no function with the kernels.
#pragma once

#include "kernels.cuh"

// In pieces, so that even billions of terms cost the double only a few of its 16 digits.
static double dot_on_cpu(const float *a, const float *b, size_t n) {
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (size_t first = 0; first < n; first += 65536) {
        double piece = 0;
        for (size_t i = first; i < n && i < first + 65536; i++)
            piece += (double)a[i] * b[i];
        sum += piece;
    }
    return sum;
}

static double add_up(const Sums *sums, unsigned blocks) {
    double total = blocks == 0 ? sums->total : 0;
    for (unsigned block = 0; block < blocks; block++)
        total += sums->of_block[block];
    return total;
}
