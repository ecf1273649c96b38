// What happens to a GEMM's sums on their way to memory: a bias, a residual, or GELU. It can be a
// kernel of its own, or run inside tensor_cores' persistent kernel.
#pragma once

#include "../tensor_cores/library.cuh"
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

    __device__ __forceinline__ Eight<Value> load_bias(int column) const {
        return bias ? load_eight(&bias[column]) : Eight<Value>{};
    }

    __device__ __forceinline__ Eight<Value> load_other(size_t at) const {
        return then == ADD_RESIDUAL || then == TIMES_SLOPE ? load_eight(&other[at])
                                                           : Eight<Value>{};
    }

    __device__ __forceinline__ void finish(size_t at, Eight<Value> sums, Eight<Value> biases,
                                           Eight<Value> others) const {
        Eight<float> values;
        for (int i = 0; i < 8; i++)
            values.values[i] = sums[i] + biases[i];
        if (then == ADD_RESIDUAL) add_eight(values, others);
        for (int i = 0; i < 8 && then == TIMES_SLOPE; i++)
            values.values[i] *= slope_of_gelu<Value>(others[i]);
        store_eight(&out[at], values);
        if (then != ALSO_GELU) return;
        for (int i = 0; i < 8; i++)
            values.values[i] *= gate_of<Value>(values[i]);
        store_eight(&other[at], values);
    }
};

// On its own, it reads the sums back from `out`.
template <typename Value> static __global__ void run_epilogue(Epilogue<Value> e) {
    const size_t at = first_of_eight();
    if (at < (size_t)e.rows * e.columns)
        e.finish(at, load_eight(&e.out[at]), e.load_bias(at % e.columns), e.load_other(at));
}

// Fused, it is the Sender of tensor_cores' AsyncEpilogue. A lane takes 8 columns of every fourth
// row of its warp's outbox. Its loads start a turn early, so that the tensor cores never wait for
// them.
struct FusedSender {
    typedef Epilogue<bf16> Output;
    enum { ROWS_OF_A_LANE = 4 };
    const Output &e;
    Eight<bf16> biases = {}, others[ROWS_OF_A_LANE] = {};

    // Calls visit(i, place in the matrix) for each of this lane's chunks that lies within it.
    template <typename Visit>
    __device__ __forceinline__ void each_chunk(Corner corner, Visit visit) {
        const int top = corner.row + lane_index() / 8,
                  column = corner.column + lane_index() % 8 * 8;
#pragma unroll
        for (int i = 0; i < ROWS_OF_A_LANE; i++)
            if (top + 4 * i < e.rows && column < e.columns)
                visit(i, (size_t)(top + 4 * i) * e.columns + column);
    }

    __device__ __forceinline__ void prepare_for(Corner corner) {
        each_chunk(corner, [&](int i, size_t at) {
            if (i == 0) biases = e.load_bias(corner.column + lane_index() % 8 * 8);
            others[i] = e.load_other(at);
        });
    }

    __device__ __forceinline__ void wait_for_an_outbox() {
        __syncwarp();
    }

    __device__ __forceinline__ void send(Tile<16> &outbox, Corner corner) {
        __syncwarp();
        each_chunk(corner, [&](int i, size_t at) {
            e.finish(at, load_eight(outbox.at(lane_index() / 8 + 4 * i, lane_index() % 8 * 8)),
                     biases, others[i]);
        });
    }

    __device__ void finish() {}
};
