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
};

// ---- float, and bfloat16
// The earlier GEMMs each know one layout. A factor that lies the other way is copied first.

// Each of the copy's rows is a column of `in`, padded with zeros to `pitch`.
template <typename Value>
static __global__ void turn(const Value *in, size_t rows, size_t columns, Value *out,
                            size_t pitch) {
    const size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x, column = thread % columns,
                 top = thread / columns * 8;
    if (top >= pitch) return;
    Eight<float> values;
    for (int i = 0; i < 8; i++)
        values.values[i] = top + i < rows ? (float)in[(top + i) * columns + column] : 0;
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

static void multiply_copies(const Workshop<bf16> &w, Product<bf16> p, bf16 *c) {
    const size_t pitch = (size_t)blocks_for(p.k, CHUNK) * CHUNK;
    tensor_cores::Job job = {
        p.a.is_turned ? turned(p.a.values, p.k, p.m, w.a_copy, pitch) : p.a.values,
        p.b.is_turned ? turned(p.b.values, p.k, p.n, w.b_copy, pitch) : p.b.values,
        c,
        {p.m, p.n, p.k, pitch},
        w.generation,
        w.multiprocessors,
        0};
    (w.generation == HOPPER ? tensor_cores::hopper::launch_epilogue
                            : tensor_cores::gemm::launch_interleaved)(&job);
}

template <typename Value>
static __global__ void add_to_gradient(const Value *more, float *gradient, size_t count) {
    const size_t at = first_of_eight();
    if (at >= count) return;
    Eight<float> sums = load_eight(&gradient[at]);
    add_eight(sums, load_eight(&more[at]));
    store_eight(&gradient[at], sums);
}

// ---- layouts
// wgmma can turn a tile as it reads it, so the persistent kernel needs no copies: only stages of
// another type.

namespace layouts {

using tensor_cores::hopper::AsyncEpilogue;
using tensor_cores::hopper::BK;
using tensor_cores::hopper::BM;
using tensor_cores::hopper::BN;
using tensor_cores::hopper::launch_schedule;
using tensor_cores::hopper::Maps;
using tensor_cores::hopper::Work;
typedef tensor_cores::hopper::Schedule<2> Schedule;

template <typename A, typename B> struct Stage {
    A a;
    B b;
};

static Maps maps_of(Product<bf16> p) {
    const auto map = [&](Product<bf16>::Factor factor, int rows, int box_rows) {
        return factor.is_turned ? tensor_map(factor.values, 1, p.k, rows, rows, BK)
                                : tensor_map(factor.values, 1, rows, p.k, p.k, box_rows);
    };
    return {map(p.a, p.m, BM), map(p.b, p.n, BN / Schedule::CLUSTER)};
}

static Schedule schedule_of(int m, int n, int k) {
    return Schedule({m, n, k, 0}, BN);
}

static void multiply(Product<bf16> p, Epilogue<bf16> e, int multiprocessors) {
    typedef AsyncEpilogue<BN, FusedSender> Fused;
    const auto launch = p.b.is_turned
                            ? launch_schedule<Stage<Tile<BM>, TurnedTile<BN>>, Fused, Schedule>
                            : launch_schedule<Stage<Tile<BM>, Tile<BN>>, Fused, Schedule>;
    const auto map_of = [&](const bf16 *matrix) {
        return tensor_map(matrix, 1, p.m, p.n, p.n, 16);
    };
    launch(maps_of(p), {map_of(e.out), map_of(e.other ? e.other : e.out), e},
           schedule_of(p.m, p.n, p.k), multiprocessors);
}

// A weights' gradient has few tiles and a long k, which calls for split-K. Each part of k is a tile
// of work, whose sums go to that part's own matrix of floats.
struct SplitSchedule {
    enum { CLUSTER = Schedule::CLUSTER, MOST_PARTS = 8 };
    Schedule whole;
    int parts = 1;

    // In turns. Storing a tile's floats costs about 6, and adding them up a further 10.
    double time_with(int count, int clusters) const {
        const double tiles = (double)whole.count() * count;
        return ceil(tiles / clusters) * (blocks_for(whole.turns, count) + 6) +
               10 * tiles / clusters;
    }

    SplitSchedule(int m, int n, int k, int multiprocessors) : whole(schedule_of(m, n, k)) {
        for (int count = 2; count <= min(whole.turns, (int)MOST_PARTS); count++)
            if (time_with(count, multiprocessors / CLUSTER) <
                time_with(parts, multiprocessors / CLUSTER))
                parts = count;
    }

    __host__ __device__ int count() const {
        return whole.count() * parts;
    }

    __device__ Work work_for_block(int tile) const {
        const int part = tile / whole.count(), first = whole.turns * part / parts;
        const Corner corner = whole.work_for_block(tile % whole.count()).corner;
        return {{corner.row, corner.column, part}, first, whole.turns * (part + 1) / parts - first};
    }
};

struct PartsEpilogue {
    enum { WIDTH = BN };
    struct Output {
        float *parts;
        int rows, columns;
        bool is_gradient; // with only one part, its sums are added there directly
    };
    const Output &output;

    __device__ PartsEpilogue(const Output &to, Tile<16> *) : output(to) {}

    __device__ __forceinline__ void take(Sums<BN> &sums, Corner corner) {
        pin(sums);
#pragma unroll
        for (int i = 0; i < BN / 2; i += 2) {
            const int row = corner.row + threadIdx.x / 32 * 16 + row_of_sum(i % 4),
                      column = corner.column + column_of_sum(i / 4, i % 4);
            if (row >= output.rows || column >= output.columns) continue;
            float *to =
                &output
                     .parts[((size_t)corner.matrix * output.rows + row) * output.columns + column];
            const float2 pair = {sums.pieces[i / 4][i % 4], sums.pieces[i / 4][i % 4 + 1]};
            if (output.is_gradient) // an atomic need not wait for the old value
                atomicAdd(to, pair.x), atomicAdd(to + 1, pair.y);
            else
                *reinterpret_cast<float2 *>(to) = pair;
        }
    }

    __device__ void go_on() {}

    __device__ void finish() {}
};

static void add_product(Product<bf16> p, float *gradient, float *parts, int multiprocessors) {
    const SplitSchedule schedule(p.m, p.n, p.k, multiprocessors);
    const bool is_split = schedule.parts > 1;
    launch_schedule<Stage<TurnedTile<BM>, TurnedTile<BN>>, PartsEpilogue>(
        maps_of(p), {is_split ? parts : gradient, p.m, p.n, !is_split}, schedule, multiprocessors);
    if (is_split) backward::add_parts(parts, schedule.parts, gradient, (size_t)p.m * p.n);
}

} // namespace layouts

// ---- What the model calls

// e.out = A B', and then the rest of the epilogue.
template <typename Value>
static void multiply(const Workshop<Value> &w, Product<Value> p, Epilogue<Value> e) {
    e.rows = p.m, e.columns = p.n;
    if constexpr (std::is_same<Value, bf16>::value) {
        if (w.ways.fuses_epilogues) return layouts::multiply(p, e, w.multiprocessors);
        const Epilogue<bf16> only_store = {e.out, ONLY_STORE, NULL, NULL, p.m, p.n};
        if (w.ways.turns_in_gemm) layouts::multiply(p, only_store, w.multiprocessors);
    }
    if (!w.ways.turns_in_gemm) multiply_copies(w, p, e.out);
    if (e.bias || e.then != ONLY_STORE)
        run_epilogue<<<blocks_for_eights((size_t)p.m * p.n), THREADS>>>(e);
}

// gradient += A B', where both are turned.
template <typename Value>
static void add_product(const Workshop<Value> &w, Product<Value> p, float *gradient) {
    if constexpr (std::is_same<Value, bf16>::value)
        if (w.ways.turns_in_gemm)
            return layouts::add_product(p, gradient, w.parts, w.multiprocessors);
    const size_t count = (size_t)p.m * p.n;
    multiply_copies(w, p, w.d_weights);
    add_to_gradient<<<blocks_for_eights(count), THREADS>>>(w.d_weights, gradient, count);
}
