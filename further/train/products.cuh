// Training's matrix products, by the GEMMs of matmul and tensor_cores. A linear layer has three:
//
//     forward               y  = x W         sums over the inputs
//     the input's gradient  dx = dy W'       over the outputs
//     the weights'          dW += x' dy      over the tokens
//
// So every matrix is read both along its rows and down its columns.
#pragma once

#include "../matmul/library.cuh"
#include "epilogue.cuh"

// C is m x n. A is m x k and B is n x k, unless it is turned, and so has a row for each k.
template <typename Value> struct Product {
    struct Factor {
        const Value *values;
        bool is_turned;
    } a, b;
    int m, n, k;
};
static constexpr bool AS_IT_IS = false, TURNED = true;

// The ideas of the ladder, after the first two. Each adds to those before.
struct Ways {
    bool turns_in_gemm, fuses_epilogues, fuses_classifier;
};

template <typename Value> struct Workshop {
    Ways ways;
    Generation generation;
    int multiprocessors;
    Value *a_copy, *b_copy, *d_weights; // unless it turns in the GEMM
    float *parts;
    size_t room_in_parts;
};

// The earlier GEMMs each know one layout. A factor that lies the other way is copied first.

// Each of the copy's rows is a column of `in`, padded with zeros to `pitch`.
template <typename Value>
static __global__ void turn(const Value *in, size_t rows, size_t columns, Value *out,
                            size_t pitch) {
    const size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x, column = thread % columns,
                 top = thread / columns * 8;
    if (top >= pitch) return;
    Eight<float> values;
    for (int i = 0; i < 8; i++) {
        const size_t row = top + i;
        values.values[i] = row < rows ? (float)in[row * columns + column] : 0;
    }
    if (pitch % 8 == 0) return store_eight(&out[column * pitch + top], values);
    for (int i = 0; i < 8; i++)
        if (top + i < pitch) out[column * pitch + top + i] = Value(values[i]);
}

template <typename Value>
static const Value *turned(const Value *in, int rows, int columns, Value *copy, size_t pitch) {
    turn<<<blocks_for((size_t)blocks_for(pitch, 8) * columns, THREADS), THREADS>>>(
        in, rows, columns, copy, pitch);
    return copy;
}

static void multiply_copies(const Workshop<float> &w, Product<float> p, float *c) {
    matmul::Job job = {p.a.is_turned ? turned(p.a.values, p.k, p.m, w.a_copy, p.k) : p.a.values,
                       p.b.is_turned ? p.b.values : turned(p.b.values, p.n, p.k, w.b_copy, p.n),
                       c,
                       {p.m, p.n, p.k},
                       NULL,
                       NULL,
                       w.multiprocessors};
    matmul::launch_registers(&job);
}

template <typename Value>
static __global__ void add_to_gradient(const Value *more, float *gradient, size_t count) {
    const size_t at = first_of_eight();
    if (at >= count) return;
    Eight<float> sums = load_eight(&gradient[at]);
    add_eight(sums, load_eight(&more[at]));
    store_eight(&gradient[at], sums);
}

template <typename Value> static void run_on_its_own(Epilogue<Value> e) {
    if (e.bias || e.then != ONLY_STORE)
        run_epilogue<<<blocks_for_eights((size_t)e.rows * e.columns), THREADS>>>(e);
}

template <typename Value>
static void add_product_of_copies(const Workshop<Value> &w, Product<Value> p, float *gradient) {
    const size_t count = (size_t)p.m * p.n;
    multiply_copies(w, p, w.d_weights);
    add_to_gradient<<<blocks_for_eights(count), THREADS>>>(w.d_weights, gradient, count);
}

// ---- What the model calls. bfloat16.cuh has the same two for bfloat16s.

// e.out = A B', and then the rest of the epilogue.
static void multiply(const Workshop<float> &w, Product<float> p, Epilogue<float> e) {
    e.rows = p.m, e.columns = p.n;
    multiply_copies(w, p, e.out);
    run_on_its_own(e);
}

// gradient += A B', where both are turned.
static void add_product(const Workshop<float> &w, Product<float> p, float *gradient) {
    add_product_of_copies(w, p, gradient);
}
