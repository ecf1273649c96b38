// The exponential of a softmax's inner loop.
#pragma once

#include "generation.cuh"

// 2^x in one instruction. exp2f adds three more, for tiny results that a weight can do without.
static DEVICE_INLINE float two_to_the(float x) {
    asm volatile("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}
