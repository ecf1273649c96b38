// What happens to a GEMM's sums on their way to memory: a bias, a residual, or GELU. It can be a
// kernel of its own, or run inside the GEMM: see fused.cuh.
#pragma once

#include "kernels.cuh"

// The hardware's own tanh is one instruction. It is good to 11 bits, and a bfloat16 has 8.
template <typename Value> static __device__ __forceinline__ float tanh_for(float x) {
    if (sizeof(Value) == sizeof(float)) return tanhf(x);
    asm("tanh.approx.f32 %0, %0;" : "+f"(x));
    return x;
}

// GELU is x * gate(x), where the gate rises smoothly from 0 to 1.
static constexpr float GELU_LINEAR = 0.7978845608f, GELU_CUBIC = 0.044715f * GELU_LINEAR;

template <typename Value> static __device__ __forceinline__ float gate_of(float x) {
    return 0.5f + 0.5f * tanh_for<Value>(x * (GELU_LINEAR + GELU_CUBIC * x * x));
}

template <typename Value> static __device__ __forceinline__ float slope_of_gelu(float x) {
    const float gate = gate_of<Value>(x);
    return gate + x * gate * (1 - gate) * (2 * GELU_LINEAR + 6 * GELU_CUBIC * x * x);
}

enum Then {
    ONLY_STORE,
    ADD_RESIDUAL, // out += other
    ALSO_GELU,    // other = gelu(out)
    TIMES_SLOPE,  // out *= the slope of gelu(other), which is GELU's backward pass
};

template <typename Value> struct Epilogue {
    Value *out;
    Then then = ONLY_STORE;
    Value *other = NULL;      // a second matrix of the same shape
    const Value *bias = NULL; // is added first
    int rows = 0, columns = 0;

    __device__ bool reads_other() const {
        return then == ADD_RESIDUAL || then == TIMES_SLOPE;
    }
};

template <typename Value>
static __device__ __forceinline__ float with_other(Then then, float value, float other) {
    return then == ADD_RESIDUAL ? value + other : value * slope_of_gelu<Value>(other);
}

template <typename Value> static __device__ __forceinline__ float gelu_of(float x) {
    return x * gate_of<Value>(x);
}

// On its own, it reads the sums back from `out`.
template <typename Value> static __global__ void run_epilogue(Epilogue<Value> e) {
    const size_t at = first_of_eight();
    if (at >= (size_t)e.rows * e.columns) return;
    Eight<float> values = {};
    add_eight(values, load_eight(&e.out[at]));
    if (e.bias) add_eight(values, load_eight(&e.bias[at % e.columns]));
    if (e.reads_other()) {
        const Eight<Value> others = load_eight(&e.other[at]);
        for (int i = 0; i < 8; i++)
            values.values[i] = with_other<Value>(e.then, values[i], others[i]);
    }
    store_eight(&e.out[at], values);
    if (e.then != ALSO_GELU) return;
    for (float &value : values.values)
        value = gelu_of<Value>(value);
    store_eight(&e.other[at], values);
}
