// The backward pass of attention on an H100 or H200.
#pragma once

#include "tensor.cuh"

// ---- wgmma
// The same turn as in `mma`, with TMA to fetch and wgmma to multiply. The sums leave no registers
// for a producer warp, so thread 0 asks for the tiles.

// A block's own tokens, the others in a turn, and how many such blocks a multiprocessor holds.
template <Side OWNED, int OF_HEAD, int OWN_ROWS, int OTHER_ROWS, int DEPTH, int AT_ONCE>
struct Tiling {
    static constexpr Side SIDE = OWNED;
    enum {
        WIDTH = OF_HEAD,
        OWN = OWN_ROWS,
        OTHERS = OTHER_ROWS,
        STAGES = DEPTH,
        BLOCKS = AT_ONCE,
        THREADS = OWN / WARPGROUP_ROWS * WARPGROUP
    };
};

struct MapsOfSide {
    CUtensorMap first, second;
};

static MapsOfSide maps_of(Side side, const Tensors &t, Sizes s, int rows) {
    using attention::map_of;
    if (side == KEYS) return {map_of(t.forward.k, s, rows), map_of(t.forward.v, s, rows)};
    return {map_of(t.forward.q, s, rows), map_of(t.d_out, of_output(s), rows)};
}

template <typename T> struct Pipeline {
    Tokens<T::OWN, T::WIDTH> own;
    Ring<Tokens<T::OTHERS, T::WIDTH>, T::STAGES> others;
    __align__(
        16) Summary summaries[T::STAGES][T::OTHERS]; // come with the others, if those are queries
    MBarrier has_own;

    template <typename Tiles>
    static __device__ void fetch(Tiles &tiles, const MapsOfSide &maps, Corner corner,
                                 MBarrier &full) {
        load_tile(tiles.first, maps.first, corner, full);
        load_tile(tiles.second, maps.second, corner, full);
    }

    __device__ void fetch_others(int turn, const MapsOfSide &maps, Corner corner,
                                 const Summary *all) {
        const unsigned extra = T::SIDE == KEYS ? sizeof summaries[0] : 0;
        MBarrier &full = others.claim(turn, sizeof others.stages[0] + extra);
        fetch(others.stage(turn), maps, corner, full);
        if (T::SIDE == KEYS)
            tma_load_bytes(summaries[turn % T::STAGES], &all[corner.row], extra, full);
    }
};

template <int OTHERS, typename Own, typename Others>
static __device__ __forceinline__ void start_rows(Sums<OTHERS> &pairs, Own &own, Others &others,
                                                  int width) {
    const int y = threadIdx.x / WARPGROUP * WARPGROUP_ROWS;
#pragma unroll
    for (int column = 0; column < width; column += 16)
        wgmma(pairs, descriptor(own, y, column), descriptor(others, 0, column), column > 0);
}

template <int WIDTH, int OTHERS>
static __device__ __forceinline__ void start_mix(Sums<WIDTH> &gradient, const Sums<OTHERS> &pairs,
                                                 Tile<OTHERS, WIDTH> &others) {
    Fragment fragments[OTHERS / 16];
#pragma unroll
    for (int other = 0; other < OTHERS; other += 16)
        fragments[other / 16] = fragment_of(pairs, other);
    pin(gradient);
    wgmma_begin();
#pragma unroll
    for (int other = 0; other < OTHERS; other += 16)
        wgmma(gradient, fragments[other / 16], descriptor(others, other, 0));
}

template <typename T>
static __global__ void __launch_bounds__(T::THREADS, T::BLOCKS)
    gradients_wgmma(const __grid_constant__ MapsOfSide own,
                    const __grid_constant__ MapsOfSide others, Tensors t, Sizes s) {
    auto &shared = shared_memory<Pipeline<T>>();
    const Share share = share_of_block(T::SIDE, s, T::OWN);
    const int top = share.top + threadIdx.x / 32 * 16, start = share.first / T::OTHERS * T::OTHERS;
    const int turns = (share.end - start + T::OTHERS - 1) / T::OTHERS;
    const Summary *summaries = &t.summaries[(size_t)share.head * padded_length(s)];
    const Corner corner = attention::corner_of(s, share.head, share.top);
    const auto fetch = [&](int turn) {
        if (threadIdx.x == 0 && turn < turns)
            shared.fetch_others(
                turn, others, {start + turn * T::OTHERS, corner.column, corner.matrix}, summaries);
    };
    if (threadIdx.x == 0) {
        shared.others.init(T::THREADS / 32);
        shared.has_own.init(1);
        shared.has_own.arrive_and_expect(sizeof shared.own);
        shared.fetch(shared.own, own, corner, shared.has_own);
    }
    for (int turn = 0; turn < T::STAGES - 1; turn++)
        fetch(turn);
    __syncthreads();

    Pairs<T::SIDE, T::OTHERS> pairs(&summaries[top]);
    Gradients<T::SIDE, T::WIDTH> gradients;
    shared.has_own.wait(0);
    for (int turn = 0; turn < turns; turn++) {
        auto &tiles = shared.others.wait_for(turn);
        wgmma_begin();
        start_rows(pairs.weights, shared.own.first, tiles.first, T::WIDTH);
        start_rows(pairs.d_scores, shared.own.second, tiles.second, T::WIDTH);
        wgmma_commit();
        fetch(turn + T::STAGES - 1);
        __syncwarp();
        wgmma_wait<0>();

        pin(pairs.weights), pin(pairs.d_scores);
        pairs.mask(top, start + turn * T::OTHERS, s);
        pairs.finish(shared.summaries[turn % T::STAGES], rsqrtf(T::WIDTH));

        if (T::SIDE == KEYS) start_mix(gradients.second, pairs.weights, tiles.second);
        start_mix(gradients.first, pairs.d_scores, tiles.first);
        wgmma_commit();
        wgmma_wait<0>();
        __syncwarp();
        shared.others.release(turn);
    }
    pin(gradients.first);
    if (T::SIDE == KEYS) pin(gradients.second);
    gradients.store(t, s, share.head, top);
}

template <typename T> static void launch_tiling(Job *job) {
    const Sizes s = job->sizes;
    const Tensors t = job->tensors;
    const auto kernel = gradients_wgmma<T>;
    kernel<<<attention::blocks_of(s, T::OWN), T::THREADS,
             allow_shared_memory<Pipeline<T>>(kernel)>>>(
        maps_of(T::SIDE, t, s, T::OWN), maps_of(T::SIDE == KEYS ? QUERIES : KEYS, t, s, T::OTHERS),
        t, s);
    HANDLE_ERROR(cudaGetLastError());
}

// Several warpgroups on a multiprocessor fill the gaps that each other's exponentials leave.
static void launch_wgmma(Job *job) {
    find_summaries(job);
    if (job->sizes.width == 64) {
        launch_tiling<Tiling<QUERIES, 64, 64, 64, 2, 4>>(job);
        launch_tiling<Tiling<KEYS, 64, 64, 64, 3, 3>>(job);
    } else {
        launch_tiling<Tiling<QUERIES, 128, 128, 128, 2, 1>>(job);
        launch_tiling<Tiling<KEYS, 128, 64, 64, 2, 2>>(job);
    }
}

// ---- tuned

static void launch_tuned(Job *job) {
    switch (job->generation) {
    case HOPPER: return launch_wgmma(job);
    case AMPERE: return launch_mma(job);
    case TURING: return launch_recompute(job);
    }
}
