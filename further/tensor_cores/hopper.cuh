// The steps for an H100 or H200, where TMA, the Tensor Memory Accelerator, loads the tiles.
#pragma once

#include "ampere.cuh"
#include "common/ptx/hopper.cuh"

namespace hopper {

// ---- tma
// With cp.async, every thread works out addresses and guards. Here one thread asks TMA for whole
// tiles, and an mbarrier for each stage tells when they have come.

enum { BM = 128, BN = 256, BK = 64, STAGES = 4, CONSUMERS = BM / WARPGROUP_ROWS * WARPGROUP };

struct Stage {
    Tile<BM> a;
    Tile<BN> b;
};
typedef Ring<Stage, STAGES> Stages;

struct Maps {
    CUtensorMap a, b;
};

static Maps maps_of(const Job *job, int a_rows, int b_rows) {
    const Sizes s = job->sizes;
    return {tensor_map(job->a, 1, s.m, s.k, s.pitch, a_rows),
            tensor_map(job->b, 1, s.n, s.k, s.pitch, b_rows)};
}

static __host__ __device__ int turns_of(Sizes s) {
    return (s.k + BK - 1) / BK;
}

static __device__ void set_up(Stages &ring) {
    if (threadIdx.x == 0) ring.init(CONSUMERS / 32);
    __syncthreads();
}

// One thread does this.
static __device__ void fetch_stage(Stages &ring, const Maps &maps, int turn) {
    MBarrier &full = ring.claim(turn);
    load_tile(ring.stage(turn).a, maps.a, {(int)blockIdx.y * BM, turn * BK, 0}, full);
    load_tile(ring.stage(turn).b, maps.b, {(int)blockIdx.x * BN, turn * BK, 0}, full);
}

// Thread 0 keeps the pipeline filled. It asks for a stage two turns after it was last used, so
// that it seldom waits for the slowest warp.
static __device__ __forceinline__ void fetch_ahead(Stages &ring, const Maps &maps, int turn,
                                                   Sizes s) {
    const int ahead = turn + STAGES - 2;
    for (int next = turn == 0 ? 0 : ahead; threadIdx.x == 0 && next <= ahead && next < turns_of(s);
         next++)
        fetch_stage(ring, maps, next);
    __syncwarp();
}

static __global__ void __launch_bounds__(CONSUMERS)
    gemm_tma(const __grid_constant__ Maps maps, bf16 *c, Sizes s) {
    Stages &ring = shared_memory<Stages>();
    set_up(ring);
    const gemm::WarpTile own = gemm::warp_tile(BN);
    Sums<gemm::WM> sums[gemm::FRAGMENTS] = {};
    for (int turn = 0; turn < turns_of(s); turn++) {
        fetch_ahead(ring, maps, turn, s);
        gemm::multiply_tiles(sums, ring.wait_for(turn), own);
        __syncwarp();
        ring.release(turn);
    }
    gemm::epilogue(sums, c, s, blockIdx.y * BM + own.y, blockIdx.x * BN + own.x);
}

static void launch_on_hopper(void (*kernel)(Maps, bf16 *, Sizes), int threads, Job *job) {
    const Sizes s = job->sizes;
    const dim3 blocks(blocks_for(s.n, BN), blocks_for(s.m, BM));
    kernel<<<blocks, threads, allow_shared_memory<Stages>(kernel)>>>(maps_of(job, BM, BN), job->c,
                                                                     s);
    HANDLE_ERROR(cudaGetLastError());
}

static void launch_tma(Job *job) {
    launch_on_hopper(gemm_tma, CONSUMERS, job);
}

// ---- wgmma
// mma.sync needs its factors in registers. wgmma reads them straight from shared memory, for a
// warpgroup of four warps at once. Two warpgroups each take 64 rows of the block tile.

// Starts this warpgroup's products, and does not wait for them.
template <int COLUMNS, typename Tiles>
static __device__ __forceinline__ void start_products(Sums<COLUMNS> &sums, Tiles &stage,
                                                      bool adds) {
    const int row = threadIdx.x / WARPGROUP * WARPGROUP_ROWS;
    wgmma_begin();
#pragma unroll
    for (int k = 0; k < BK; k += SIDE)
        wgmma(sums, descriptor(stage.a, row, k), descriptor(stage.b, 0, k), adds || k > 0);
    wgmma_commit();
}

template <int COLUMNS>
static __device__ __forceinline__ void epilogue(Sums<COLUMNS> &sums, bf16 *c, Sizes s, int top,
                                                int left) {
    const int row = top + threadIdx.x / 32 * SIDE;
    pin(sums);
    store_sums(sums, &c[(size_t)row * s.n + left], s.n, s.m - row, s.n - left);
}

static __global__ void __launch_bounds__(CONSUMERS)
    gemm_wgmma(const __grid_constant__ Maps maps, bf16 *c, Sizes s) {
    Stages &ring = shared_memory<Stages>();
    set_up(ring);
    Sums<BN> sums = {};
    for (int turn = 0; turn < turns_of(s); turn++) {
        fetch_ahead(ring, maps, turn, s);
        start_products(sums, ring.wait_for(turn), true);
        wgmma_wait<0>();
        ring.release(turn);
    }
    epilogue(sums, c, s, blockIdx.y * BM, blockIdx.x * BN);
}

static void launch_wgmma(Job *job) {
    launch_on_hopper(gemm_wgmma, CONSUMERS, job);
}

// ---- producer
// Warp specialisation: one more warp does nothing but fetch. That frees the others, the consumers,
// to start a turn's products before the last turn's have ended.

// Goes through `turns` stages from `first` on, and calls `release` when each is no longer needed.
template <int COLUMNS, typename AnyRing, typename Release>
static __device__ __forceinline__ void consume(Sums<COLUMNS> &sums, AnyRing &ring, unsigned first,
                                               int turns, Release release) {
    pin(sums);
    for (int i = 0; i < turns; i++) {
        start_products(sums, ring.wait_for(first + i), i > 0);
        wgmma_wait<1>();
        if (i > 0) release(first + i - 1);
    }
    wgmma_wait<0>();
    release(first + turns - 1);
}

static __device__ void produce(Stages &ring, const Maps &maps, Sizes s) {
    for (int turn = 0; turn < turns_of(s); turn++)
        fetch_stage(ring, maps, turn);
}

static __global__ void __launch_bounds__(CONSUMERS + 32)
    gemm_producer(const __grid_constant__ Maps maps, bf16 *c, Sizes s) {
    Stages &ring = shared_memory<Stages>();
    set_up(ring);
    if (threadIdx.x == CONSUMERS) produce(ring, maps, s);
    if (threadIdx.x >= CONSUMERS) return;
    Sums<BN> sums = {};
    consume(sums, ring, 0, turns_of(s), [&](unsigned turn) { ring.release(turn); });
    epilogue(sums, c, s, blockIdx.y * BM, blockIdx.x * BN);
}

static void launch_producer(Job *job) {
    launch_on_hopper(gemm_producer, CONSUMERS + 32, job);
}

// ---- early-release: WRONG ON PURPOSE
// wgmma has only started when it returns. The producer refills a stage that is still being read.

static __global__ void __launch_bounds__(CONSUMERS + 32)
    gemm_early_release(const __grid_constant__ Maps maps, bf16 *c, Sizes s) {
    Stages &ring = shared_memory<Stages>();
    set_up(ring);
    if (threadIdx.x == CONSUMERS) produce(ring, maps, s);
    if (threadIdx.x >= CONSUMERS) return;
    Sums<BN> sums = {};
    for (int turn = 0; turn < turns_of(s); turn++) {
        start_products(sums, ring.wait_for(turn), true);
        ring.release(turn);
    }
    wgmma_wait<0>();
    epilogue(sums, c, s, blockIdx.y * BM, blockIdx.x * BN);
}

static void launch_early_release(Job *job) {
    launch_on_hopper(gemm_early_release, CONSUMERS + 32, job);
}

} // namespace hopper
