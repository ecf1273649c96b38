// Draws a Julia set, with a 2-D grid of one thread for each pixel.
//
//   ladder julia/julia.cu
//
// A pixel stands for a complex number z. It is red if z stays small under z = z * z + c.
// fmaf(a, b, c) is a * b + c with one rounding. Spelled out, it makes the CPU and the GPU agree.
#include <math.h>
#include <stdio.h>

#include "common/book.h"
#include "common/cpu_bitmap.h"

#define SIDE 1000
#define MIDDLE 500
#define PIXEL_SIZE (1.5f / MIDDLE)
#define STEPS 200
#define C_RE (-0.8f)
#define C_IM 0.156f

// __device__ makes this a function that a kernel can call.
__device__ bool stays_small(float re, float im) {
    for (int i = 0; i < STEPS; i++) {
        const float next_re = fmaf(re, re, fmaf(-im, im, C_RE));
        im = fmaf(2 * re, im, C_IM);
        re = next_re;
        if (fmaf(re, re, im * im) > 1000) return false;
    }
    return true;
}

// A uchar4 is a pixel's four bytes: x is red, y green, z blue and w alpha.
__global__ void julia(uchar4 *pixels) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= SIDE || y >= SIDE) return;
    const bool red = stays_small(PIXEL_SIZE * (MIDDLE - x), PIXEL_SIZE * (MIDDLE - y));
    pixels[y * SIDE + x] = make_uchar4(red ? 255 : 0, 0, 0, 255);
}

int red_on_cpu(int x, int y) {
    float re = PIXEL_SIZE * (MIDDLE - x), im = PIXEL_SIZE * (MIDDLE - y);
    for (int i = 0; i < STEPS; i++) {
        const float old_re = re;
        re = fmaf(re, re, fmaf(-im, im, C_RE));
        im = fmaf(2 * old_re, im, C_IM);
        if (fmaf(re, re, im * im) > 1000) return 0;
    }
    return 255;
}

int main(void) {
    CPUBitmap bitmap(SIDE, SIDE); // the picture, in the host's memory
    uchar4 *pixels = (uchar4 *)bitmap.get_ptr(), *device_pixels;
    HANDLE_ERROR(cudaMalloc(&device_pixels, bitmap.image_size()));

    // There is nothing to copy in. The grid rounds up in both directions.
    const dim3 block(16, 16);
    const dim3 grid((SIDE + block.x - 1) / block.x, (SIDE + block.y - 1) / block.y);
    julia<<<grid, block>>>(device_pixels);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(pixels, device_pixels, bitmap.image_size(), cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(device_pixels));

    int wrong = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const uchar4 p = pixels[y * SIDE + x];
            if (p.x != red_on_cpu(x, y) || p.y != 0 || p.z != 0 || p.w != 255) wrong++;
        }
    }
    printf("%d of %d pixels differ from the CPU's\n", wrong, SIDE * SIDE);
    if (wrong > 0) return 1;

    bitmap.display_and_exit(); // in a window, or in julia.png if there is no display
}
