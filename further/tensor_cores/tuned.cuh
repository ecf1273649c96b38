// The fastest steps. Advanced, and safe to skip.
#pragma once

#include "hopper.cuh"
#include "split.cuh"

// ---- persistent
// `producer`, with three changes:
// - Blocks stay, and take one part of C after another. So the ring never
// runs empty.
// - Two blocks form a cluster, one above the other. They need the same tile of B, so each fetches
//   half of it for both.
// - The consumers round their sums into spare registers, and start the next part at once. They hand
//   the old sums to the copy engine bit by bit, while the tensor cores work.

enum { CLUSTER = 2, BAND = 8, OUTBOXES = 2 };

template <int COLUMNS> struct Workspace {
    struct Tiles {
        Tile<TALL> a;
        Tile<COLUMNS> b;
    };
    Ring<Tiles, STAGES * sizeof(Stage) / sizeof(Tiles)> ring;
    Tile<SIDE> outboxes[CONSUMERS / 32][OUTBOXES]; // each warp's own
};

// The parts of C, one for a cluster at a time. They are numbered down bands of 8, so that those in
// work at once form a square, which needs the fewest rows of A and B in the L2 cache.
struct Parts {
    int down, across, width;

    __host__ __device__ int count() const {
        return down * across;
    }

    __device__ Corner corner_for_block(int part) const {
        const int band_top = part / (BAND * across) * BAND, within = part % (BAND * across);
        const int height = min((int)BAND, down - band_top), rank = blockIdx.x % CLUSTER;
        return {((band_top + within % height) * CLUSTER + rank) * TALL, within / height * width, 0};
    }
};

template <int COLUMNS, typename AnyRing>
static __device__ void fetch_with_cluster(AnyRing &ring, const Maps &maps, unsigned turn,
                                          Corner corner, int first) {
    const int own_half = blockIdx.x % CLUSTER * (COLUMNS / CLUSTER);
    MBarrier &full = ring.claim(turn);
    load_tile(ring.stage(turn).a, maps.a, {corner.row, first, 0}, full);
    tma_multicast(ring.stage(turn).b.at(own_half, 0), maps.b, {corner.column + own_half, first, 0},
                  full, CLUSTER);
}

// A warp's finished sums, on their way to C. It fills one outbox while the engine empties the
// other.
template <int COLUMNS> struct Parcel {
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

// The engine needs rows of whole chunks.
static __host__ __device__ bool engine_can_store(Sizes s) {
    return s.n % CHUNK == 0;
}

template <int COLUMNS>
static __global__ void __launch_bounds__(CONSUMERS + WARPGROUP, 1)
    product_persistent(const __grid_constant__ Maps maps, const __grid_constant__ CUtensorMap c_map,
                       bf16 *c, Sizes s, Parts parts) {
    auto &shared = shared_memory<Workspace<COLUMNS>>();
    auto &ring = shared.ring;
    if (threadIdx.x == CONSUMERS) prefetch_map(maps.a), prefetch_map(maps.b);
    if (threadIdx.x == 0) ring.init(CLUSTER * CONSUMERS / 32);
    sync_cluster();

    const int turns = turns_of(s), own_first = blockIdx.x / CLUSTER, clusters = gridDim.x / CLUSTER;
    unsigned turn = 0;
    if (threadIdx.x >= CONSUMERS) {
        shrink_registers_to<40>();
        for (int part = own_first; threadIdx.x == CONSUMERS && part < parts.count();
             part += clusters) {
            const Corner corner = parts.corner_for_block(part);
            for (int first = 0; first < s.k; first += SLICE)
                fetch_with_cluster<COLUMNS>(ring, maps, turn++, corner, first);
        }
    } else {
        grow_registers_to<232>();
        Sums<COLUMNS> sums = {};
        Parcel<COLUMNS> parcel = {shared.outboxes[threadIdx.x / 32], c_map};
        for (int part = own_first; part < parts.count(); part += clusters, turn += turns) {
            const Corner corner = parts.corner_for_block(part);
            consume(sums, ring, turn, turns, [&](unsigned done) {
                ring.release_to_cluster(done, CLUSTER);
                parcel.send_a_panel();
            });
            if (engine_can_store(s))
                parcel.pack(sums, corner);
            else
                store_block(sums, c, s, corner.row, corner.column);
        }
        parcel.send_the_rest();
        tma_store_wait<0>();
    }
    sync_cluster(); // a block must not end while the other may still arrive at its barriers
}

template <int COLUMNS> static void launch_clusters(Job *job, unsigned) {
    const Sizes s = job->sizes;
    const Parts parts = {(int)blocks_for(s.m, CLUSTER * TALL), (int)blocks_for(s.n, COLUMNS),
                         COLUMNS};
    const CUtensorMap c_map =
        engine_can_store(s) ? tensor_map(job->c, 1, s.m, s.n, s.n, SIDE) : CUtensorMap{};
    // The fewest clusters that need no more rounds. Those that work in step share more in the L2.
    const unsigned rounds = blocks_for(parts.count(), job->multiprocessors / CLUSTER);
    const auto kernel = product_persistent<COLUMNS>;
    launch_clusters_of(CLUSTER, kernel, CLUSTER * blocks_for(parts.count(), rounds),
                       CONSUMERS + WARPGROUP, allow_shared_memory<Workspace<COLUMNS>>(kernel),
                       maps_of(job, TALL, COLUMNS / CLUSTER), c_map, job->c, s, parts);
}

static void launch_persistent(Job *job) {
    launch_clusters<WIDE>(job, 1);
}

// ---- tuned
// Whichever of `persistent` and `split` should be faster, with whichever tile.

static unsigned rounds_with(int columns, const Job *job) {
    const Sizes s = job->sizes;
    return blocks_for((size_t)blocks_for(s.m, CLUSTER * TALL) * blocks_for(s.n, columns),
                      job->multiprocessors / CLUSTER);
}

// It starts and stores only once while the tensor cores stand idle.
template <int COLUMNS> static split_k::Plan plan_for_clusters(const Job *job) {
    const double turns = (double)rounds_with(COLUMNS, job) * turns_of(job->sizes);
    return {turns * split_k::time_of_turn(TALL, COLUMNS) + split_k::time_of_ends(TALL, COLUMNS),
            launch_clusters<COLUMNS>, 1};
}

// A narrower part fetches more for each product, so it pays only if it needs no more rounds.
static void launch_best_plan(Job *job) {
    const bool is_narrow = rounds_with(192, job) == rounds_with(WIDE, job);
    const split_k::Plan plan =
        faster(is_narrow ? plan_for_clusters<192>(job) : plan_for_clusters<WIDE>(job),
               split_k::best_plan(job));
    plan.launch(job, plan.splits);
}

static void launch_tuned(Job *job) {
    switch (job->generation) {
    case HOPPER: return launch_best_plan(job);
    case AMPERE: return launch_mma(job);
    case TURING: return launch_wmma(job);
    }
}
