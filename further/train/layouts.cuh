// Training's products on Hopper. wgmma can turn a tile as it reads it, so tensor_cores' persistent
// kernel needs no copies: only stages of another type.
#pragma once

#include "fused.cuh"
#include "products.cuh"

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

static Schedule schedule_of(Product<bf16> p) {
    return Schedule({p.m, p.n, p.k, 0}, BN);
}

static void multiply(Product<bf16> p, Epilogue<bf16> e, int multiprocessors) {
    typedef AsyncEpilogue<BN, FusedSender> Fused;
    const auto launch = p.b.is_turned
                            ? launch_schedule<Stage<Tile<BM>, TurnedTile<BN>>, Fused, Schedule>
                            : launch_schedule<Stage<Tile<BM>, Tile<BN>>, Fused, Schedule>;
    const auto map_of = [&](const bf16 *matrix) {
        return tensor_map(matrix, 1, p.m, p.n, p.n, 16);
    };
    launch(maps_of(p), {map_of(e.out), map_of(e.other ? e.other : e.out), e}, schedule_of(p),
           multiprocessors);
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

    SplitSchedule(Product<bf16> p, const Workshop<bf16> &w) : whole(schedule_of(p)) {
        const int clusters = w.multiprocessors / CLUSTER;
        const int most = (int)min(w.room_in_parts / ((size_t)p.m * p.n),
                                  (size_t)min(whole.turns, (int)MOST_PARTS));
        for (int count = 2; count <= most; count++)
            if (time_with(count, clusters) < time_with(parts, clusters)) parts = count;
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

static void add_product(const Workshop<bf16> &w, Product<bf16> p, float *gradient) {
    const SplitSchedule schedule(p, w);
    const bool is_split = schedule.parts > 1;
    launch_schedule<Stage<TurnedTile<BM>, TurnedTile<BN>>, PartsEpilogue>(
        maps_of(p), {is_split ? w.parts : gradient, p.m, p.n, !is_split}, schedule,
        w.multiprocessors);
    if (is_split) backward::add_parts(w.parts, schedule.parts, gradient, (size_t)p.m * p.n);
}

} // namespace layouts
