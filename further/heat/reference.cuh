// The CPU's result, which every step must match. It shares no function with the kernels.
#pragma once

#include "kernels.cuh"

// A hot bar and a cold one, on a plate with a warm corner, or else with random temperatures.
static void lay_out(float *grid, unsigned char *is_fixed, const DemoSettings *settings) {
#pragma omp parallel for
    for (size_t i = 0; i < settings->count; i++) {
        const size_t x = i % settings->width * 16 / settings->width,
                     y = i / settings->width * 16 / settings->height;
        const bool is_hot = x >= 5 && x < 7 && y >= 4 && y < 12, is_cold = x == 7 && y == 8;
        is_fixed[i] = is_hot || is_cold;
        grid[i] = is_fixed[i]        ? (float)is_hot
                  : settings->random ? demo_random_float(i)
                                     : (float)(x >= 11 && y < 4);
    }
}

static void step_on_cpu(const float *before, float *after, const unsigned char *is_fixed, int width,
                        int height) {
#pragma omp parallel for
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const size_t i = (size_t)y * width + x;
            const double around =
                (double)(x > 0 ? before[i - 1] : 0) + (x + 1 < width ? before[i + 1] : 0) +
                (y > 0 ? before[i - width] : 0) + (y + 1 < height ? before[i + width] : 0);
            after[i] = is_fixed[i] ? before[i] : (float)((before[i] + around) / 5);
        }
    }
}
