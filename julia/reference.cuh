// The CPU's result, which every step must match. It shares no function with the kernels.
#pragma once

#include "kernels.cuh"

// Returns the steps that it took, which is the work that the picture needs.
static double draw_on_cpu(unsigned char *pixels, View view) {
    const int shorter = view.width < view.height ? view.width : view.height;
    const float size = view.scale / (float)(shorter < 2 ? 1 : shorter / 2);
    double steps = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : steps)
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width; x++) {
            const int across = view.width / 2 - x, up = view.height / 2 - y;
            float re = fmaf(size, (float)across, view.center[0]);
            float im = fmaf(size, (float)up, view.center[1]);
            bool stays = true;
            for (int i = 0; i < view.iterations && stays; i++, steps++) {
                const float next_re = fmaf(re, re, fmaf(-im, im, view.c[0]));
                im = fmaf(2 * re, im, view.c[1]);
                re = next_re;
                stays = fmaf(re, re, im * im) <= ESCAPED;
            }
            ((uchar4 *)pixels)[(size_t)y * view.width + x] =
                make_uchar4(stays ? 255 : 0, 0, 0, 255);
        }
    }
    return steps;
}
