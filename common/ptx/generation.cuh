// Which instructions a program may use, on the GPU that it finds itself on.
//
// A kernel is compiled for every GPU, even for one that lacks its instructions. There each such
// instruction becomes a trap, and the host, which has asked gpu_generation(), never launches it.
#pragma once

#include <cuda_runtime.h>

#include "../book/errors.h"

enum Generation {
    TURING, // sm_75, such as the T4: tensor cores for halves
    AMPERE, // sm_80 and every later GPU: bfloat16, and copies that run in the background
    HOPPER, // sm_90a, which is the H100 and H200 alone: the copy engine and wgmma
};

// Inlined on the emulator too, so that a diagnosis names the line that uses an instruction.
#define DEVICE_INLINE __device__ inline __attribute__((always_inline))

#if __CUDA_ARCH__ >= 800
#define AMPERE_ASM(...) asm volatile(__VA_ARGS__)
#else
#define AMPERE_ASM(...) __trap()
#endif

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define HOPPER_ASM(...) asm volatile(__VA_ARGS__)
#else
#define HOPPER_ASM(...) __trap()
#endif

#if defined(__CUDA_ARCH_FEAT_SM90_ALL)
static __device__ Generation compiled_generation = HOPPER;
#elif __CUDA_ARCH__ >= 800
static __device__ Generation compiled_generation = AMPERE;
#else
static __device__ Generation compiled_generation = TURING;
#endif

// The device's code answers, because a new GPU may be running code that was made for an old one.
static inline Generation gpu_generation() {
    Generation generation = TURING;
    HANDLE_ERROR(cudaMemcpyFromSymbol(&generation, compiled_generation, sizeof generation));
    return generation;
}

// Why a GPU of an earlier generation cannot run a kernel.
static inline const char *needs(Generation generation) {
    return generation == HOPPER ? "it needs an H100 or H200, and code built for sm_90a"
                                : "it needs a GPU, and code, of sm_80 or later";
}
