// The steps of the ray tracer, where doing less work beats doing it faster.
//
//   global    every pixel tries every sphere
//   constant  the same, with the spheres in constant memory
//   tuned     each block first rules out the spheres that it cannot see
//
//   ladder ray_constant
//   ladder ray_constant --spheres 2000 --seed 7
#pragma once

#include <float.h>

#include "common/book.h"
#include "common/demo.cuh"
#include "common/pixels.cuh"

// ---- The problem
// Each pixel looks straight down z, and takes its colour from the nearest sphere: the one with the
// greatest depth, or the earlier on a tie. Near a tie one rounding decides, so the reference and
// the kernels spell out the same fused multiply-adds.

struct Sphere {
    float r, g, b, x, y, z, radius;
};

struct Scene {
    const Sphere *spheres;
    int count, width, height;
};

struct Job {
    unsigned char *pixels; // on the device, as are the scene's spheres
    Scene scene;
};

// Where the ray of pixel (x, y) starts.
static __device__ float2 origin_of(Scene scene, int x, int y) {
    const int half = max(1, min(scene.width, scene.height) / 2);
    const int across = x - scene.width / 2, up = y - scene.height / 2;
    return make_float2((float)across * 400 / (float)half, (float)up * 400 / (float)half);
}

// The square of the sphere's height at (dx, dy) from its centre. A ray hits if it is above 0.
static __device__ float height_squared(float radius, float dx, float dy) {
    return fmaf(-dx, dx, fmaf(-dy, dy, radius * radius));
}

static __device__ void trace(unsigned char *pixels, Scene scene, const Sphere *spheres, int x,
                             int y) {
    if (x >= scene.width || y >= scene.height) return;

    const float2 origin = origin_of(scene, x, y);
    float nearest = -INFINITY, r = 0, g = 0, b = 0;
    for (int i = 0; i < scene.count; i++) {
        const Sphere *s = &spheres[i];
        const float q = height_squared(s->radius, origin.x - s->x, origin.y - s->y);
        if (q <= 0 || s->z + sqrtf(q) <= nearest) continue;
        nearest = s->z + sqrtf(q);
        const float light = 255 * sqrtf(q) / s->radius;
        r = s->r * light;
        g = s->g * light;
        b = s->b * light;
    }
    ((uchar4 *)pixels)[(size_t)y * scene.width + x] =
        make_uchar4((unsigned char)r, (unsigned char)g, (unsigned char)b, 255);
}

// ---- global
// The spheres are in ordinary device memory, from cudaMalloc.

static __global__ void ray_global(unsigned char *pixels, Scene scene) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    trace(pixels, scene, scene.spheres, x, y);
}

static void launch_global(Job *job) {
    const dim3 grid(blocks_for(job->scene.width, 16), blocks_for(job->scene.height, 16));
    ray_global<<<grid, dim3(16, 16)>>>(job->pixels, job->scene);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- constant
// All the threads of a warp read the same sphere at the same time, which constant memory is made
// for. In the book's day global memory had no cache, and this won. Now it has a larger one.

enum { CONSTANT_SPHERES = (64 << 10) / sizeof(Sphere) };
static __constant__ Sphere constant_spheres[CONSTANT_SPHERES];

static __global__ void ray_constant(unsigned char *pixels, Scene scene) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    trace(pixels, scene, constant_spheres, x, y);
}

static void launch_constant(Job *job) {
    const dim3 grid(blocks_for(job->scene.width, 16), blocks_for(job->scene.height, 16));
    ray_constant<<<grid, dim3(16, 16)>>>(job->pixels, job->scene);
    HANDLE_ERROR(cudaGetLastError());
}
