// The header that a ladder includes: demo/demo.h, and three small kernels that its timer launches.
#ifndef LADDER_DEMO_CUH
#define LADDER_DEMO_CUH

#include <cuda_runtime.h>

#include "demo/demo.h"

// The blocks, of `per_block` elements each, that cover `count` elements.
static inline unsigned blocks_for(size_t count, size_t per_block) {
    return (unsigned)((count + per_block - 1) / per_block);
}

enum { CEILING_THREADS = 512, CEILING_CHAINS = 8, CEILING_STEPS = 8192, CEILING_LOADS = 4 };

// A result goes here under a condition that is never true, so that the compiler keeps the work.
static __device__ float ceiling_sink;

static __global__ void timer_spin(long long cycles) {
    if (cycles == 0) return;
    const long long start = clock64();
    while (clock64() - start < cycles) {
    }
}

static __global__ void ceiling_read(const float4 *memory) {
    const float4 *own = memory + (size_t)blockIdx.x * CEILING_THREADS * CEILING_LOADS + threadIdx.x;
    float sum = 0;
    for (size_t i = 0; i < CEILING_LOADS; i++) {
        const float4 value = own[i * CEILING_THREADS];
        sum += value.x + value.y + value.z + value.w;
    }
    if (sum < 0) ceiling_sink = sum;
}

static __global__ void ceiling_multiply_add(float factor) {
    float chains[CEILING_CHAINS], sum = 0;
    for (int i = 0; i < CEILING_CHAINS; i++)
        chains[i] = (float)(threadIdx.x + i);
#pragma unroll 32
    for (int step = 0; step < CEILING_STEPS; step++)
        for (int i = 0; i < CEILING_CHAINS; i++)
            chains[i] = fmaf(chains[i], factor, 1.0f);
    for (int i = 0; i < CEILING_CHAINS; i++)
        sum += chains[i];
    if (sum < 0) ceiling_sink = sum;
}

static void launch_timer_spin(long long cycles) {
    timer_spin<<<1, 1>>>(cycles);
}

static void launch_ceiling_read(const void *memory, size_t bytes) {
    const size_t blocks = bytes / (sizeof(float4) * CEILING_THREADS * CEILING_LOADS);
    ceiling_read<<<(unsigned)blocks, CEILING_THREADS>>>((const float4 *)memory);
}

static double launch_ceiling_multiply_add(int multiprocessors) {
    const int blocks = 12 * multiprocessors; // whole waves, whether 2, 3 or 4 blocks fit at once
    ceiling_multiply_add<<<blocks, CEILING_THREADS>>>(0.5f);
    return 2.0 * blocks * CEILING_THREADS * CEILING_CHAINS * CEILING_STEPS;
}

// Reads the options. Call it first.
static inline const DemoSettings *demo_start(const Demo *demo, int argc, char **argv) {
    static const DemoInstruments instruments = {launch_timer_spin, launch_ceiling_read,
                                                launch_ceiling_multiply_add};
    return demo_start_with(demo, &instruments, argc, argv);
}

#endif
