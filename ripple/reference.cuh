// The CPU's result, which every step must match. It shares no function with the kernels.
#pragma once

#include "kernels.cuh"

static void draw_on_cpu(unsigned char *pixels, int width, int height, long long tick) {
    const float phase = (float)remainder((double)tick / 7, 2 * M_PI);
#pragma omp parallel for
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int dx = x - width / 2, dy = y - height / 2;
            const float d = sqrtf((float)(dx * dx + dy * dy));
            const unsigned char grey =
                (unsigned char)(128 + 127 * cosf(d / 10 - phase) / (d / 10 + 1));
            ((uchar4 *)pixels)[(size_t)y * width + x] = make_uchar4(grey, grey, grey, 255);
        }
    }
}
