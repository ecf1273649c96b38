// The steps of the Julia set, whose threads differ in how much work they have.
//
//   blocks    one block for each pixel
//   threads   blocks of 16x16
//   batched   tests for escape only now and then: see batched.cuh
//   mirrored  and draws each pixel's mirror image for free
//   tuned     and skips squares whose pixels all escape: see tuned.cuh
//
//   ladder julia
//   ladder julia --c -0.4,0.6 --center 0.2,0.1 --scale 0.5
#pragma once

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem
// A pixel is red if its point z stays small under z = z * z + c, and black if it escapes.
//
// The iteration is chaotic: one different rounding turns hundreds of pixels. So the reference and
// the kernels spell out each fused multiply-add with fmaf, and agree bit for bit.

#define ESCAPED 1000.0f // |z|^2 above this

struct View {
    int width, height, iterations;
    float c[2], center[2], scale; // real and imaginary parts; scale is half the shorter side
};

struct Job {
    unsigned char *pixels; // on the device
    View view;
};

static float pixel_size(View view) {
    return view.scale / (float)max(1, min(view.width, view.height) / 2);
}

static __device__ float2 start_of(View view, float size, int x, int y) {
    const int across = view.width / 2 - x, up = view.height / 2 - y;
    return make_float2(fmaf(size, (float)across, view.center[0]),
                       fmaf(size, (float)up, view.center[1]));
}

static __device__ float2 step(float2 z, View view) {
    return make_float2(fmaf(z.x, z.x, fmaf(-z.y, z.y, view.c[0])), fmaf(2 * z.x, z.y, view.c[1]));
}

static __device__ bool is_small(float2 z) {
    return fmaf(z.x, z.x, z.y * z.y) <= ESCAPED;
}

static __device__ void paint(unsigned char *pixels, View view, int x, int y, bool stays) {
    ((uchar4 *)pixels)[(size_t)y * view.width + x] = make_uchar4(stays ? 255 : 0, 0, 0, 255);
}

static __device__ bool stays_small(float2 z, View view) {
    for (int i = 0; i < view.iterations; i++) {
        z = step(z, view);
        if (!is_small(z)) return false;
    }
    return true;
}

// ---- blocks
// A grid can have two dimensions, so a block's index is its pixel.

static __global__ void julia_blocks(unsigned char *pixels, View view, float size) {
    const int x = blockIdx.x, y = blockIdx.y;
    paint(pixels, view, x, y, stays_small(start_of(view, size, x, y), view));
}

static void launch_blocks(Job *job) {
    const dim3 grid(job->view.width, job->view.height);
    julia_blocks<<<grid, 1>>>(job->pixels, job->view, pixel_size(job->view));
    HANDLE_ERROR(cudaGetLastError());
}

// ---- threads
// `blocks` used one lane of each warp's 32. Blocks of 16x16 use them all, though a warp runs
// until its slowest pixel is done. The grid rounds up in both directions, hence two guards.

static __global__ void julia_threads(unsigned char *pixels, View view, float size) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= view.width || y >= view.height) return;
    paint(pixels, view, x, y, stays_small(start_of(view, size, x, y), view));
}

static void launch_threads(Job *job) {
    const dim3 grid(blocks_for(job->view.width, 16), blocks_for(job->view.height, 16));
    julia_threads<<<grid, dim3(16, 16)>>>(job->pixels, job->view, pixel_size(job->view));
    HANDLE_ERROR(cudaGetLastError());
}
