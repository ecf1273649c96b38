// Three steps that keep the tensor cores busy between tiles. They are one kernel. Its template
// arguments turn on the second and the third, and let the train lesson use it too.
#pragma once

#include "epilogues.cuh"

namespace hopper {

enum { BAND = 8 };

template <int COLUMNS> struct StageOf {
    Tile<BM> a;
    Tile<COLUMNS> b;
};

template <typename Tiles> struct Workspace {
    Ring<Tiles, STAGES * sizeof(Stage) / sizeof(Tiles)> ring;
    Tile<SIDE> outboxes[CONSUMERS / 32][OUTBOXES]; // each warp's own
};

// A block's tile of C, and its turns along k.
struct Work {
    Corner corner;
    int first_turn, turns;
};

// The tiles of C, one for a cluster at a time. They are numbered down bands of 8, so that those in
// work at once form a square, which needs the fewest rows of A and B in the L2 cache.
template <int BLOCKS> struct Schedule {
    enum { CLUSTER = BLOCKS };
    int down, across, width, turns;

    Schedule(Sizes s, int columns)
        : down(blocks_for(s.m, CLUSTER * BM)), across(blocks_for(s.n, columns)), width(columns),
          turns(turns_of(s)) {}

    __host__ __device__ int count() const {
        return down * across;
    }

    __device__ Work work_for_block(int tile) const {
        const int band_top = tile / (BAND * across) * BAND, within = tile % (BAND * across);
        const int height = min((int)BAND, down - band_top), rank = blockIdx.x % CLUSTER;
        const int row = ((band_top + within % height) * CLUSTER + rank) * BM;
        return {{row, within / height * width, 0}, 0, turns};
    }
};

// Fetches this block's share of a tile that `blocks` blocks all need.
template <int ROWS>
static __device__ void fetch_share(Tile<ROWS> &tile, const CUtensorMap &map, int row, int k,
                                   MBarrier &full, int blocks) {
    const int own = blockIdx.x % blocks * (ROWS / blocks);
    if (blocks == 1)
        load_tile(tile, map, {row, k, 0}, full);
    else
        tma_multicast(tile.at(own, 0), map, {row + own, k, 0}, full, blocks);
}

// The same from a matrix that has a row for each k.
template <int ROWS>
static __device__ void fetch_share(TurnedTile<ROWS> &tile, const CUtensorMap &map, int row, int k,
                                   MBarrier &full, int blocks) {
    const int own = blockIdx.x % blocks * (ROWS / blocks);
    if (blocks == 1) return load_tile(tile.by_k, map, {k, row, 0}, full);
    for (int panel = own; panel < own + ROWS / blocks; panel += PANEL)
        tma_multicast(tile.by_k.at(0, panel), map, {k, row + panel, 0}, full, blocks);
}

template <typename Tiles, typename Epilogue, typename AnySchedule>
static __global__ void __launch_bounds__(CONSUMERS + WARPGROUP, 1)
    gemm_persistent(const __grid_constant__ Maps maps,
                    const __grid_constant__ typename Epilogue::Output output,
                    AnySchedule schedule) {
    enum { CLUSTER = AnySchedule::CLUSTER };
    auto &shared = shared_memory<Workspace<Tiles>>();
    auto &ring = shared.ring;
    if (threadIdx.x == CONSUMERS) prefetch_map(maps.a), prefetch_map(maps.b);
    if (threadIdx.x == 0) ring.init(CLUSTER * CONSUMERS / 32);
    sync_cluster();

    const int own_first = blockIdx.x / CLUSTER, clusters = gridDim.x / CLUSTER;
    unsigned turn = 0;
    if (threadIdx.x >= CONSUMERS) {
        shrink_registers_to<24>();
        for (int tile = own_first; threadIdx.x == CONSUMERS && tile < schedule.count();
             tile += clusters) {
            const Work work = schedule.work_for_block(tile);
            for (int i = 0; i < work.turns; i++, turn++) {
                const int k = (work.first_turn + i) * BK;
                MBarrier &full = ring.claim(turn);
                fetch_share(ring.stage(turn).a, maps.a, work.corner.row, k, full, 1);
                fetch_share(ring.stage(turn).b, maps.b, work.corner.column, k, full, CLUSTER);
            }
        }
    } else {
        grow_registers_to<240>();
        Sums<Epilogue::WIDTH> sums = {};
        Epilogue outgoing(output, shared.outboxes[threadIdx.x / 32]);
        for (int tile = own_first; tile < schedule.count(); tile += clusters) {
            const Work work = schedule.work_for_block(tile);
            consume(sums, ring, turn, work.turns, [&](unsigned done) {
                ring.release_to_cluster(done, CLUSTER);
                outgoing.go_on();
            });
            outgoing.take(sums, work.corner);
            turn += work.turns;
        }
        outgoing.finish();
    }
    sync_cluster(); // a block must not end while the other may still arrive at its barriers
}

template <typename Tiles, typename Epilogue, typename AnySchedule>
static void launch_schedule(Maps maps, typename Epilogue::Output output, AnySchedule schedule,
                            int multiprocessors) {
    enum { CLUSTER = AnySchedule::CLUSTER };
    // The fewest clusters that need no more rounds. Those that work in step share more in the L2.
    const unsigned rounds = blocks_for(schedule.count(), multiprocessors / CLUSTER);
    const auto kernel = gemm_persistent<Tiles, Epilogue, AnySchedule>;
    launch_clusters_of(CLUSTER, kernel, CLUSTER * blocks_for(schedule.count(), rounds),
                       CONSUMERS + WARPGROUP, allow_shared_memory<Workspace<Tiles>>(kernel), maps,
                       output, schedule);
}

template <int CLUSTER, typename Epilogue>
static void launch_clusters(Job *job, typename Epilogue::Output output) {
    enum { COLUMNS = Epilogue::WIDTH };
    launch_schedule<StageOf<COLUMNS>, Epilogue>(maps_of(job, BM, COLUMNS / CLUSTER), output,
                                                Schedule<CLUSTER>(job->sizes, COLUMNS),
                                                job->multiprocessors);
}

// ---- persistent
// A block of `producer` starts with an empty pipeline. Here the blocks stay, and take one tile of C
// after another, so the producer fetches for the next tile during this one's epilogue.

static void launch_persistent(Job *job) {
    launch_clusters<1, PlainEpilogue<BN>>(job, {job->c, job->sizes});
}

// ---- multicast
// Two blocks form a cluster, one above the other. They need the same tile of B, so each fetches
// half of it for both.

static void launch_multicast(Job *job) {
    launch_clusters<2, PlainEpilogue<BN>>(job, {job->c, job->sizes});
}

// ---- epilogue
// The consumers round their sums into spare registers, and start the next tile at once. They hand
// the old sums to TMA bit by bit, while the tensor cores work. TMA needs rows of whole chunks.

template <int COLUMNS> static void launch_overlapped(Job *job, unsigned) {
    const Sizes s = job->sizes;
    if (s.n % CHUNK == 0)
        launch_clusters<2, AsyncEpilogue<COLUMNS, SendAsItIs>>(
            job, tensor_map(job->c, 1, s.m, s.n, s.n, SIDE));
    else
        launch_clusters<2, PlainEpilogue<COLUMNS>>(job, {job->c, s});
}

static void launch_epilogue(Job *job) {
    launch_overlapped<BN>(job, 1);
}

} // namespace hopper
