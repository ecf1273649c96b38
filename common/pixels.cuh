// Pixels as 32-bit words, for the tuned kernels that draw pictures. Red is the lowest byte.
#ifndef LADDER_PIXELS_CUH
#define LADDER_PIXELS_CUH

#include <cuda_runtime.h>

// Puts a level from 0 to 255 in byte 1 of a word. Next to 2^15 a float counts in 256ths, so one
// addition does it, where a conversion to int would run at an eighth of the speed.
static __device__ inline unsigned level_in_byte_1(float level) {
    return __float_as_uint(level + 32768.0f);
}

// Stores pixels x to x + 3 of row y, as far as the picture reaches. x is a multiple of 4, so one
// aligned 16-byte store does it whenever the width is a multiple of 4 too.
static __device__ inline void store_four_pixels(unsigned char *pixels, int width, int height, int x,
                                                int y, const unsigned four[4]) {
    if (x >= width || y >= height) return;
    unsigned *first = (unsigned *)pixels + (size_t)y * width + x;
    if (width % 4 == 0) {
        *(uint4 *)first = make_uint4(four[0], four[1], four[2], four[3]);
        return;
    }
    for (int i = 0; i < 4; i++)
        if (x + i < width) first[i] = four[i];
}

#endif
