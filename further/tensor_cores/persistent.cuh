// Three steps that keep the tensor cores busy between tiles. They are one kernel, and its template
// arguments turn on the second and the third.
#pragma once

#include "hopper.cuh"

namespace hopper {

enum { BAND = 8, OUTBOXES = 2 };

template <int COLUMNS> struct Workspace {
    struct Tiles {
        Tile<BM> a;
        Tile<COLUMNS> b;
    };
    Ring<Tiles, STAGES * sizeof(Stage) / sizeof(Tiles)> ring;
    Tile<SIDE> outboxes[CONSUMERS / 32][OUTBOXES]; // each warp's own
};

// The tiles of C, one for a cluster at a time. They are numbered down bands of 8, so that those in
// work at once form a square, which needs the fewest rows of A and B in the L2 cache.
template <int CLUSTER> struct Schedule {
    int down, across, width;

    __host__ __device__ int count() const {
        return down * across;
    }

    __device__ Corner corner_for_block(int tile) const {
        const int band_top = tile / (BAND * across) * BAND, within = tile % (BAND * across);
        const int height = min((int)BAND, down - band_top), rank = blockIdx.x % CLUSTER;
        return {((band_top + within % height) * CLUSTER + rank) * BM, within / height * width, 0};
    }
};

template <int COLUMNS, int CLUSTER, typename AnyRing>
static __device__ void fetch_with_cluster(AnyRing &ring, const Maps &maps, unsigned turn,
                                          Corner corner, int first) {
    const int own_half = blockIdx.x % CLUSTER * (COLUMNS / CLUSTER);
    MBarrier &full = ring.claim(turn);
    load_tile(ring.stage(turn).a, maps.a, {corner.row, first, 0}, full);
    const Corner of_b = {corner.column + own_half, first, 0};
    if (CLUSTER == 1)
        load_tile(ring.stage(turn).b, maps.b, of_b, full);
    else
        tma_multicast(ring.stage(turn).b.at(own_half, 0), maps.b, of_b, full, CLUSTER);
}

// A warp's finished sums, on their way to C. It fills one outbox while TMA empties the
// other.
template <int COLUMNS> struct AsyncEpilogue {
    enum { PANELS = COLUMNS / PANEL };
    Tile<SIDE> *outboxes;
    const CUtensorMap &c;
    Fragment fragments[COLUMNS / SIDE] = {};
    Corner corner = {};
    int sent = PANELS;
    unsigned filled = 0;

    __device__ __forceinline__ void send_a_panel() {
        if (sent == PANELS) return;
        Tile<SIDE> &outbox = outboxes[filled++ % OUTBOXES];
        if (lane_index() == 0) tma_store_wait<OUTBOXES - 1>();
        __syncwarp();
#pragma unroll // a register cannot be chosen by a variable, so try them all
        for (int column = 0; column < COLUMNS; column += SIDE)
            if (column / PANEL == sent)
                store_fragment(outbox, 0, column % PANEL, fragments[column / SIDE]);
        show_writes_to_engine();
        __syncwarp();
        if (lane_index() == 0)
            tma_store(c, {corner.row, corner.column + sent * PANEL, 0}, outbox.at(0, 0));
        sent++;
    }

    __device__ __forceinline__ void send_the_rest() {
        while (sent < PANELS)
            send_a_panel();
    }

    __device__ __forceinline__ void pack(Sums<COLUMNS> &sums, Corner of_block) {
        send_the_rest();
        pin(sums);
#pragma unroll
        for (int column = 0; column < COLUMNS; column += SIDE)
            fragments[column / SIDE] = fragment_of(sums, column);
        corner = {of_block.row + (int)threadIdx.x / 32 * SIDE, of_block.column, 0};
        sent = 0;
    }
};

// TMA needs rows of whole chunks.
static __host__ __device__ bool tma_can_store(Sizes s) {
    return s.n % CHUNK == 0;
}

template <int COLUMNS, int CLUSTER, bool IS_ASYNC>
static __global__ void __launch_bounds__(CONSUMERS + WARPGROUP, 1)
    gemm_persistent(const __grid_constant__ Maps maps, const __grid_constant__ CUtensorMap c_map,
                    bf16 *c, Sizes s, Schedule<CLUSTER> schedule) {
    auto &shared = shared_memory<Workspace<COLUMNS>>();
    auto &ring = shared.ring;
    if (threadIdx.x == CONSUMERS) prefetch_map(maps.a), prefetch_map(maps.b);
    if (threadIdx.x == 0) ring.init(CLUSTER * CONSUMERS / 32);
    sync_cluster();

    const int turns = turns_of(s), own_first = blockIdx.x / CLUSTER, clusters = gridDim.x / CLUSTER;
    unsigned turn = 0;
    if (threadIdx.x >= CONSUMERS) {
        shrink_registers_to<40>();
        for (int tile = own_first; threadIdx.x == CONSUMERS && tile < schedule.count();
             tile += clusters) {
            const Corner corner = schedule.corner_for_block(tile);
            for (int first = 0; first < s.k; first += BK)
                fetch_with_cluster<COLUMNS, CLUSTER>(ring, maps, turn++, corner, first);
        }
    } else {
        grow_registers_to<232>();
        Sums<COLUMNS> sums = {};
        AsyncEpilogue<COLUMNS> outgoing = {shared.outboxes[threadIdx.x / 32], c_map};
        for (int tile = own_first; tile < schedule.count(); tile += clusters, turn += turns) {
            const Corner corner = schedule.corner_for_block(tile);
            consume(sums, ring, turn, turns, [&](unsigned done) {
                ring.release_to_cluster(done, CLUSTER);
                if (IS_ASYNC) outgoing.send_a_panel();
            });
            if (IS_ASYNC && tma_can_store(s))
                outgoing.pack(sums, corner);
            else
                epilogue(sums, c, s, corner.row, corner.column);
        }
        if (IS_ASYNC) outgoing.send_the_rest();
        tma_store_wait<0>();
    }
    sync_cluster(); // a block must not end while the other may still arrive at its barriers
}

template <int COLUMNS, int CLUSTER, bool IS_ASYNC> static void launch_clusters(Job *job, unsigned) {
    const Sizes s = job->sizes;
    const Schedule<CLUSTER> schedule = {(int)blocks_for(s.m, CLUSTER * BM),
                                        (int)blocks_for(s.n, COLUMNS), COLUMNS};
    const CUtensorMap c_map =
        tma_can_store(s) ? tensor_map(job->c, 1, s.m, s.n, s.n, SIDE) : CUtensorMap{};
    // The fewest clusters that need no more rounds. Those that work in step share more in the L2.
    const unsigned rounds = blocks_for(schedule.count(), job->multiprocessors / CLUSTER);
    const auto kernel = gemm_persistent<COLUMNS, CLUSTER, IS_ASYNC>;
    launch_clusters_of(CLUSTER, kernel, CLUSTER * blocks_for(schedule.count(), rounds),
                       CONSUMERS + WARPGROUP, allow_shared_memory<Workspace<COLUMNS>>(kernel),
                       maps_of(job, BM, COLUMNS / CLUSTER), c_map, job->c, s, schedule);
}

// ---- persistent
// A block of `producer` starts with an empty pipeline. Here the blocks stay, and take one tile of C
// after another, so the producer fetches for the next tile during this one's epilogue.

static void launch_persistent(Job *job) {
    launch_clusters<BN, 1, false>(job, 1);
}

// ---- multicast
// Two blocks form a cluster, one above the other. They need the same tile of B, so each fetches
// half of it for both.

static void launch_multicast(Job *job) {
    launch_clusters<BN, 2, false>(job, 1);
}

// ---- epilogue
// The consumers round their sums into spare registers, and start the next tile at once. They hand
// the old sums to TMA bit by bit, while the tensor cores work.

static void launch_epilogue(Job *job) {
    launch_clusters<BN, 2, true>(job, 1);
}

} // namespace hopper
