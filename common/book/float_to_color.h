// The book's heat map: a kernel for a 2-D launch of one thread a pixel.
#ifndef LADDER_FLOAT_TO_COLOR_H
#define LADDER_FLOAT_TO_COLOR_H

#include <cuda_runtime.h>

// One channel of an HSL colour: `high` within 60 degrees of its own hue, and `low` beyond 120.
static __device__ inline unsigned char ladder_hsl_channel(float low, float high, int degrees) {
    const int from_peak = abs((degrees % 360 + 540) % 360 - 180);
    const float rise = __saturatef((float)(120 - from_peak) / 60);
    return (unsigned char)(255 * __saturatef(low + (high - low) * rise));
}

static __device__ inline uchar4 ladder_heat_color(float lightness) {
    const float high = lightness <= 0.5f ? 2 * lightness : 1, low = 2 * lightness - high;
    const int hue = 180 + (int)(360 * lightness);
    return make_uchar4(ladder_hsl_channel(low, high, hue), ladder_hsl_channel(low, high, hue - 120),
                       ladder_hsl_channel(low, high, hue - 240), 255);
}

// `out` points to uchar4 or to unsigned char. As a template, it costs nothing unless it is used.
template <class Pixel> static __global__ void float_to_color(Pixel *out, const float *in) {
    const size_t x = blockIdx.x * blockDim.x + threadIdx.x,
                 y = blockIdx.y * blockDim.y + threadIdx.y;
    const size_t i = y * gridDim.x * blockDim.x + x;
    ((uchar4 *)out)[i] = ladder_heat_color(in[i]);
}

#endif
