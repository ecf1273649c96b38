// The steps of the ripple, from limited by arithmetic to limited by memory.
//
//   threads    blocks of 16x16, and four stores for each pixel
//   fast-math  the GPU's own approximate cosine, root and division
//   tuned      16-byte stores, and half the arithmetic
//
//   ladder ripple
//   ladder ripple --tick 30 --frames 1 --output ripple.png
#pragma once

#include "common/book.h"
#include "common/demo.cuh"
#include "common/pixels.cuh"

// ---- The problem
// At a distance d from the middle, grey = 128 + 127 cos(d/10 - tick/7) / (d/10 + 1).

struct Job {
    unsigned char *pixels; // on the device
    int width, height;
    float phase;
};

// A float cannot tell one large tick from the next, so the host reduces the angle in double.
static float phase_at(long long tick) {
    return (float)fmod((double)tick / 7, 2 * M_PI);
}

// ---- threads
// One thread for each pixel, written as one would for a CPU.

static __global__ void ripple_threads(unsigned char *pixels, int width, int height, float phase) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;

    const int dx = x - width / 2, dy = y - height / 2;
    const float d = sqrtf((float)(dx * dx + dy * dy));
    const unsigned char grey = (unsigned char)(128 + 127 * cosf(d / 10 - phase) / (d / 10 + 1));
    unsigned char *pixel = pixels + 4 * ((size_t)y * width + x);
    pixel[0] = grey;
    pixel[1] = grey;
    pixel[2] = grey;
    pixel[3] = 255;
}

static void launch_threads(Job *job) {
    const dim3 grid(blocks_for(job->width, 16), blocks_for(job->height, 16));
    ripple_threads<<<grid, dim3(16, 16)>>>(job->pixels, job->width, job->height, job->phase);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- fast-math
// `threads` spends most of its instructions on the last bits of a cosine, a root and two
// divisions, and then keeps only 8 bits. The hardware approximates each in one instruction.

static __device__ unsigned grey_pixel(float dx, float dy, float phase) {
    const float square = dx * dx + (dy * dy + 1e-12f); // never 0, where rsqrtf is infinite
    const float tenths = 0.1f * square * rsqrtf(square);
    const float grey = 128 + __fdividef(127 * __cosf(tenths - phase), tenths + 1);
    return __byte_perm(level_in_byte_1(grey), 255, 0x4111); // bytes 1, 1 and 1 of it, then 255
}

static __global__ void ripple_fast_math(unsigned char *pixels, int width, int height, float phase) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    const int dx = x - width / 2, dy = y - height / 2;
    ((unsigned *)pixels)[(size_t)y * width + x] = grey_pixel((float)dx, (float)dy, phase);
}

static void launch_fast_math(Job *job) {
    const dim3 grid(blocks_for(job->width, 16), blocks_for(job->height, 16));
    ripple_fast_math<<<grid, dim3(16, 16)>>>(job->pixels, job->width, job->height, job->phase);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- tuned
// Now a thread is so short that starting it, and finding its place, cost more than its pixel. So
// each takes several rows of 4 pixels, and a warp stores 512 bytes side by side. And the ripple
// is the same above the middle as below, so each row is stored twice.

enum { TUNED_THREADS_X = 32, TUNED_THREADS_Y = 8, ROWS_EACH = 2 };

static __global__ void ripple_tuned(unsigned char *pixels, int width, int height, float phase) {
    const int x = 4 * (blockIdx.x * blockDim.x + threadIdx.x), dx = x - width / 2;
    const int first_dy = ROWS_EACH * (blockIdx.y * blockDim.y + threadIdx.y), middle = height / 2;
    for (int dy = first_dy; dy < first_dy + ROWS_EACH && dy <= middle; dy++) {
        unsigned four[4];
        for (int i = 0; i < 4; i++)
            four[i] = grey_pixel((float)(dx + i), (float)dy, phase);
        store_four_pixels(pixels, width, height, x, middle - dy, four);
        if (dy > 0) store_four_pixels(pixels, width, height, x, middle + dy, four);
    }
}

static void launch_tuned(Job *job) {
    const dim3 block(TUNED_THREADS_X, TUNED_THREADS_Y);
    const dim3 grid(blocks_for((job->width + 3) / 4, block.x),
                    blocks_for(job->height / 2 / ROWS_EACH + 1, block.y));
    ripple_tuned<<<grid, block>>>(job->pixels, job->width, job->height, job->phase);
    HANDLE_ERROR(cudaGetLastError());
}
