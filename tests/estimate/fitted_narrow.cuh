// Small operations of a language model, on values of 16 bits or 8.
#pragma once
#include <cuda_fp16.h>

#include "common/ptx/hopper.cuh"
#include "corpus.cuh"

// Reals from 0 to 1.
static half *halves, *other_halves;
static bf16 *bfloats, *other_bfloats;

__global__ void rms_norm(const bf16 *x, const bf16 *gain, bf16 *out, int width) {
    const int row = blockIdx.x * width;
    float squares = 0;
    for (int i = threadIdx.x; i < width; i += blockDim.x) {
        const float value = __bfloat162float(x[row + i]);
        squares += value * value;
    }
    const float scale = rsqrtf(block_sum(squares) / width + 1e-6f);
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        out[row + i] =
            __float2bfloat16(__bfloat162float(x[row + i]) * scale * __bfloat162float(gain[i]));
}
template <int WIDTH>
__global__ void rms_norm_in_pairs(const __nv_bfloat162 *x, const __nv_bfloat162 *gain,
                                  __nv_bfloat162 *out) {
    const int row = thread_x() / 32 * (WIDTH / 2), lane = threadIdx.x % 32;
    float2 kept[WIDTH / 64];
    float squares = 0;
#pragma unroll
    for (int i = 0; i < WIDTH / 64; i++) {
        kept[i] = __bfloat1622float2(x[row + i * 32 + lane]);
        squares += kept[i].x * kept[i].x + kept[i].y * kept[i].y;
    }
    const float scale = rsqrtf(warp_sum(squares) / WIDTH + 1e-6f);
#pragma unroll
    for (int i = 0; i < WIDTH / 64; i++)
        out[row + i * 32 + lane] = __hmul2(
            __floats2bfloat162_rn(kept[i].x * scale, kept[i].y * scale), gain[i * 32 + lane]);
}

static __device__ float silu(float x) {
    return x / (1 + __expf(-x));
}
__global__ void swiglu(const half *gate, const half *up, half *out) {
    const int i = thread_x();
    out[i] = __float2half(silu(__half2float(gate[i])) * __half2float(up[i]));
}
__global__ void swiglu_by_eights(const uint4 *gate, const uint4 *up, uint4 *out) {
    const int i = thread_x();
    uint4 g = gate[i];
    const uint4 u = up[i];
#pragma unroll
    for (int j = 0; j < 4; j++) {
        const float2 pair = __half22float2(((half2 *)&g)[j]);
        ((half2 *)&g)[j] =
            __hmul2(__floats2half2_rn(silu(pair.x), silu(pair.y)), ((const half2 *)&u)[j]);
    }
    out[i] = g;
}

__global__ void rotate_pairs(const __nv_bfloat162 *x, __nv_bfloat162 *out) {
    const int i = thread_x(), position = i / 512 % 2048;
    const float angle = position * __expf(i % 64 * -0.1439f);
    const float2 pair = __bfloat1622float2(x[i]);
    const float sine = __sinf(angle), cosine = __cosf(angle);
    out[i] =
        __floats2bfloat162_rn(pair.x * cosine - pair.y * sine, pair.x * sine + pair.y * cosine);
}

// A warp for each row of 8-bit weights.
__global__ void by_bytes(const signed char *weights, const half *x, float *y, int n) {
    const int row = thread_x() / 32;
    float sum = 0;
    for (int i = threadIdx.x % 32; i < n; i += 32)
        sum += weights[row * n + i] * __half2float(x[i]);
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0) y[row] = sum;
}
__global__ void by_words(const char4 *weights, const float4 *x, float *y, int fours) {
    const int row = thread_x() / 32;
    float sum = 0;
    for (int i = threadIdx.x % 32; i < fours; i += 32) {
        const char4 w = weights[row * fours + i];
        const float4 v = x[i];
        sum += w.x * v.x + w.y * v.y + w.z * v.z + w.w * v.w;
    }
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0) y[row] = sum;
}
__global__ void by_dp4a(const int4 *weights, const int4 *x, float *y, int sixteens) {
    const int row = thread_x() / 32;
    int sum = 0;
    for (int i = threadIdx.x % 32; i < sixteens; i += 32) {
        const int4 w = weights[row * sixteens + i], v = x[i];
        sum = __dp4a(w.x, v.x, __dp4a(w.y, v.y, __dp4a(w.z, v.z, __dp4a(w.w, v.w, sum))));
    }
    const float total = warp_sum((float)sum);
    if (threadIdx.x % 32 == 0) y[row] = total;
}

template <class Value> __global__ void logistic_map(const Value *in, Value *out, Value rate) {
    Value x = in[thread_x()];
    for (int i = 0; i < 200; i++)
        x = rate * x * (rate - x);
    out[thread_x()] = x;
}

static void measure_fitted_narrow() {
    typedef __nv_bfloat162 Pair;
    MEASURE(rms_norm, blocks, rms_norm<<<N / 1024, 256>>>(bfloats, other_bfloats, (bf16 *)c, 1024));
    MEASURE(rms_norm, warps,
            rms_norm_in_pairs<1024>
            <<<N / 1024 / 4, 128>>>((Pair *)bfloats, (Pair *)other_bfloats, (Pair *)c));
    MEASURE(swiglu, singly, swiglu<<<N / 256, 256>>>(halves, other_halves, (half *)c));
    MEASURE(
        swiglu, eights,
        swiglu_by_eights<<<N / 8 / 256, 256>>>((uint4 *)halves, (uint4 *)other_halves, (uint4 *)c));
    MEASURE(rotary, pairs, rotate_pairs<<<N / 2 / 256, 256>>>((Pair *)bfloats, (Pair *)c));
    MEASURE(int8_gemv, bytes, by_bytes<<<8192 / 8, 256>>>((signed char *)keys, halves, c, 8192));
    MEASURE(int8_gemv, words, by_words<<<8192 / 8, 256>>>((char4 *)keys, (float4 *)a, c, 2048));
    MEASURE(int8_gemv, dp4a, by_dp4a<<<8192 / 8, 256>>>((int4 *)keys, (int4 *)keys, c, 512));
    MEASURE(logistic, half, logistic_map<<<N / 256, 256>>>(halves, (half *)c, half(1.5f)));
    MEASURE(
        logistic, half2,
        logistic_map<<<N / 2 / 256, 256>>>((half2 *)halves, (half2 *)c, __float2half2_rn(1.5f)));
}
