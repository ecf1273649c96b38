// For a product whose C is too small to give every multiprocessor a large tile.
#pragma once

#include <initializer_list>

#include "hopper.cuh"

// ---- small-tiles, and split
// At 1024 x 1024, `producer` has 32 blocks for an H100's 132 multiprocessors. There are two cures.
// Smaller tiles make more blocks, but fetch A and B more often. Split-K keeps the tile, and has a
// cluster of blocks share its turns. They then add up their sums through each other's shared
// memory.
//
//     k:   0 ............................................. K
//          | block 0 of the cluster | block 1 | block 2 |      each has sums for the whole tile,
//                                                              and adds up a third of it
namespace hopper::split_k {

enum { MOST_SPLITS = 8 };

static constexpr __host__ __device__ int multipliers_for(int rows) {
    return rows > WARPGROUP_ROWS ? 2 * WARPGROUP : WARPGROUP;
}

// wgmma always reads 64 rows of A, but TMA is slow to fill rows with zeros. So a flatter
// tile lets wgmma read on into `b`, and nobody looks at the sums of those rows.
template <int ROWS, int COLUMNS> struct Shared {
    struct Tiles {
        Tile<ROWS> a;
        Tile<COLUMNS> b;
    };
    enum { DEEP = STAGES * sizeof(Stage) / sizeof(Tiles) };
    Ring<Tiles, DEEP> ring;

    // Once the products are done, the sums take the place of the stages.
    typedef float Row[COLUMNS + 8]; // padded against bank conflicts
    __device__ Row *sums() {
        static_assert(ROWS * sizeof(Row) <= sizeof ring.stages, "the sums must fit");
        return reinterpret_cast<Row *>(ring.stages);
    }
};

template <int ROWS, int COLUMNS>
static __device__ __forceinline__ void share_sums(Shared<ROWS, COLUMNS> &shared,
                                                  Sums<COLUMNS> &sums) {
#pragma unroll
    for (int i = 0; i < COLUMNS / 2; i += 2) {
        const int row = threadIdx.x / 32 * SIDE + row_of_sum(i % 4);
        *(float2 *)&shared.sums()[row][column_of_sum(i / 4, i % 4)] =
            make_float2(sums.pieces[i / 4][i % 4], sums.pieces[i / 4][i % 4 + 1]);
    }
}

// This block's share of the tile, four sums at a time, and always in the same order.
template <int ROWS, int COLUMNS>
static __device__ __forceinline__ void add_up(Shared<ROWS, COLUMNS> &shared, bf16 *c, Sizes s,
                                              Corner corner) {
    enum { FOURS = COLUMNS / 4 };
    const int count = min(ROWS, s.m - corner.row) * FOURS;
#pragma unroll 2
    for (int i = blockIdx.z * blockDim.x + threadIdx.x; i < count; i += gridDim.z * blockDim.x) {
        const int row = i / FOURS, column = i % FOURS * 4;
        float4 parts[MOST_SPLITS] = {};
        for (unsigned rank = 0; rank < MOST_SPLITS; rank++)
            if (rank < gridDim.z) parts[rank] = load_from_block(&shared.sums()[row][column], rank);
        float sums[4] = {};
        for (const float4 &part : parts)
            sums[0] += part.x, sums[1] += part.y, sums[2] += part.z, sums[3] += part.w;
        bf16 *to = &c[(size_t)(corner.row + row) * s.n + corner.column + column];
        const int room = s.n - corner.column - column;
        if (s.n % 4 == 0 && room > 0)
            *(uint2 *)to = make_uint2(pair_of(sums[0], sums[1]), pair_of(sums[2], sums[3]));
        for (int j = 0; j < 4 && s.n % 4; j++)
            if (j < room) to[j] = __float2bfloat16(sums[j]);
    }
}

// The grid's z is the cluster.
template <int ROWS, int COLUMNS>
static __global__ void __launch_bounds__(multipliers_for(ROWS) + 32)
    gemm_split(const __grid_constant__ Maps maps, bf16 *c, Sizes s) {
    enum { MULTIPLIERS = multipliers_for(ROWS) };
    auto &shared = shared_memory<Shared<ROWS, COLUMNS>>();
    auto &ring = shared.ring;
    if (threadIdx.x == MULTIPLIERS) prefetch_map(maps.a), prefetch_map(maps.b);
    if (threadIdx.x == 0) ring.init(MULTIPLIERS / 32);
    __syncthreads();

    const Corner corner = {(int)blockIdx.y * ROWS, (int)blockIdx.x * COLUMNS, 0};
    const int first = turns_of(s) * blockIdx.z / gridDim.z,
              turns = turns_of(s) * (blockIdx.z + 1) / gridDim.z - first;
    Sums<COLUMNS> sums = {};
    if (threadIdx.x < MULTIPLIERS) {
        consume(sums, ring, 0, turns, [&](unsigned turn) { ring.release(turn); });
        pin(sums);
    }
    for (int turn = 0; turn < turns && threadIdx.x == MULTIPLIERS; turn++) {
        MBarrier &full = ring.claim(turn);
        load_tile(ring.stage(turn).a, maps.a, {corner.row, (first + turn) * BK, 0}, full);
        load_tile(ring.stage(turn).b, maps.b, {corner.column, (first + turn) * BK, 0}, full);
    }
    if (gridDim.z == 1) {
        if (threadIdx.x < 2 * ROWS) epilogue(sums, c, s, corner.row, corner.column);
        return;
    }
    // The other warpgroup may still be reading a stage.
    __syncthreads();
    if (threadIdx.x < 2 * ROWS) share_sums(shared, sums); // only saves work
    sync_cluster_and_memory();
    add_up(shared, c, s, corner);
    sync_cluster_and_memory(); // a block's shared memory ends with it
}

template <int ROWS, int COLUMNS> static void launch(Job *job, unsigned splits) {
    const Sizes s = job->sizes;
    const auto kernel = gemm_split<ROWS, COLUMNS>;
    launch_clusters_of(
        dim3(1, 1, splits), kernel, dim3(blocks_for(s.n, COLUMNS), blocks_for(s.m, ROWS), splits),
        multipliers_for(ROWS) + 32, allow_shared_memory<Shared<ROWS, COLUMNS>>(kernel),
        maps_of(job, ROWS, COLUMNS), job->c, s);
}

// ---- Choosing a tile

struct Plan {
    double time; // in units of about a nanosecond. Only the order matters
    void (*launch)(Job *job, unsigned splits);
    unsigned splits;
};

static Plan faster(Plan a, Plan b) {
    return b.time < a.time ? b : a;
}

// A turn takes as long as its products or its copies, whichever are slower.
static double time_of_turn(int rows, int columns) {
    return fmax(rows * columns / 56.0, rows + columns) + 16;
}

// Waiting for the first tiles, and storing the sums.
static double time_of_ends(int rows, int columns) {
    return 1000 + rows * columns / 8.0;
}

// Blocks run in waves, and a wave with one block takes as long as a full one. The blocks of a
// cluster must find room side by side, so large clusters cannot fill the card.
template <int ROWS, int COLUMNS> static Plan plan_for(const Job *job, int most_splits) {
    const Sizes s = job->sizes;
    const size_t tiles = (size_t)blocks_for(s.m, ROWS) * blocks_for(s.n, COLUMNS);
    Plan best = {INFINITY, launch<ROWS, COLUMNS>, 1};
    for (const int splits : {1, 2, 3, 4, 8}) {
        const size_t room = splits > 2 ? job->multiprocessors * 3 / 4 : job->multiprocessors;
        if ((ROWS < WARPGROUP_ROWS && s.m > ROWS) || splits > min(turns_of(s), most_splits) ||
            (splits > 1 && tiles * splits > room))
            break;
        const double products = blocks_for(turns_of(s), splits) * time_of_turn(ROWS, COLUMNS),
                     ends = time_of_ends(ROWS, COLUMNS) + (splits > 1 ? 1000 : 0);
        best = faster(best, {blocks_for(tiles, job->multiprocessors) * (products + ends),
                             best.launch, (unsigned)splits});
    }
    return best;
}

static Plan best_plan(const Job *job, int most_splits) {
    const Plan plans[] = {
        plan_for<128, 192>(job, most_splits), plan_for<128, 160>(job, most_splits),
        plan_for<128, 128>(job, most_splits), plan_for<64, 128>(job, most_splits),
        plan_for<64, 64>(job, most_splits),   plan_for<64, 32>(job, most_splits),
        plan_for<32, 128>(job, most_splits),  plan_for<16, 128>(job, most_splits)};
    Plan best = plans[0];
    for (const Plan &plan : plans)
        best = faster(best, plan);
    return best;
}

static void launch_small_tiles(Job *job) {
    best_plan(job, 1).launch(job, 1);
}

static void launch_split(Job *job) {
    const Plan plan = best_plan(job, MOST_SPLITS);
    plan.launch(job, plan.splits);
}

} // namespace hopper::split_k
