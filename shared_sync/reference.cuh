// The CPU's result, which every step must match. It shares no function with the kernels.
#pragma once

#include "kernels.cuh"

// `flip` is 15 for the opposite cell, or 0 for a pixel's own.
static void draw_on_cpu(unsigned char *pixels, int width, int height, int flip) {
    const float radians = 2 * (float)M_PI / 128;
#pragma omp parallel for
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const float across = sinf(radians * (float)(x ^ flip)) + 1;
            const float up = sinf(radians * (float)(y ^ flip)) + 1;
            ((uchar4 *)pixels)[(size_t)y * width + x] =
                make_uchar4(0, (unsigned char)(255 * across * up / 4), 0, 255);
        }
    }
}
