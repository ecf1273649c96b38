// Attention on an H100 or H200. Advanced: read tensor_cores' hopper.cuh first.
#pragma once

#include "common/ptx/hopper.cuh"
#include "tensor.cuh"

// ---- wgmma
// Two warpgroups each take 64 of the block's queries, and 128 keys at a time. A third only fetches,
// and gives them its registers.

// The sizes of a block's work, and how many such blocks a multiprocessor holds.
template <int OF_HEAD, int QUERIES_OF_BLOCK = 128, int KEYS_IN_A_TURN = 128, int AT_ONCE = 1>
struct Tiling {
    enum {
        WIDTH = OF_HEAD,
        QUERIES = QUERIES_OF_BLOCK,
        KEYS = KEYS_IN_A_TURN,
        BLOCKS = AT_ONCE,
        CONSUMERS = QUERIES / WARPGROUP_ROWS * WARPGROUP,
        PRODUCERS = BLOCKS == 1 ? WARPGROUP : 32
    };
};

struct Maps {
    CUtensorMap q, k, v;
};

template <typename T> struct Rings {
    Ring<Tile<T::QUERIES, T::WIDTH>, 1> q;
    Ring<Tile<T::KEYS, T::WIDTH>, 2> k, v;
};

// TMA sees a matrix for each text, and a head as some of its columns.
static CUtensorMap map_of(const bf16 *tensor, Sizes s, int box_rows) {
    return tensor_map(tensor, s.heads / s.heads_in_a_row, s.length, s.heads_in_a_row * s.width,
                      pitch_of(s), box_rows);
}

static __device__ Corner corner_of(Sizes s, int head, int row) {
    return {row, (int)(head % s.heads_in_a_row) * s.width, (int)(head / s.heads_in_a_row)};
}

template <typename T>
static __device__ void produce(Rings<T> &rings, const Maps &maps, Corner corner, int turns) {
    load_tile(rings.q.stage(0), maps.q, corner, rings.q.claim(0));
    for (int turn = 0; turn < turns; turn++) {
        corner.row = turn * T::KEYS;
        load_tile(rings.k.stage(turn), maps.k, corner, rings.k.claim(turn));
        load_tile(rings.v.stage(turn), maps.v, corner, rings.v.claim(turn));
    }
}

// What a warp knows of its 16 queries, and the parts of a turn. The steps differ in their order.
template <typename T> struct Consumer {
    enum { WIDTH = T::WIDTH, KEYS = T::KEYS };
    Rings<T> &rings;
    Sizes s;
    int top;
    Sums<KEYS> scores = {};
    Fragment weights[KEYS / 16] = {};
    Sums<WIDTH> mix = {};
    Softmax<WIDTH> softmax = {};

    __device__ __forceinline__ void start_scores(int turn) {
        auto &q = rings.q.stage(0);
        auto &k = rings.k.wait_for(turn);
        const int y = threadIdx.x / WARPGROUP * WARPGROUP_ROWS;
        wgmma_begin();
#pragma unroll
        for (int column = 0; column < WIDTH; column += 16)
            wgmma(scores, descriptor(q, y, column), descriptor(k, 0, column), column > 0);
        wgmma_commit();
    }

    // When the scores are ready.
    __device__ __forceinline__ void weigh(int turn) {
        pin(scores);
        rings.k.release(turn);
        mask(scores, top, turn * KEYS, s);
        softmax.weigh(scores);
    }

    // When no product is using the mix or the weights.
    __device__ __forceinline__ void prepare_mix() {
        pin(mix);
        softmax.rescale(mix);
#pragma unroll
        for (int key = 0; key < KEYS; key += 16)
            weights[key / 16] = fragment_of(scores, key);
        pin(mix);
    }

    __device__ __forceinline__ void start_mix(int turn) {
        auto &v = rings.v.wait_for(turn);
        wgmma_begin();
#pragma unroll
        for (int key = 0; key < KEYS; key += 16)
            wgmma(mix, weights[key / 16], descriptor(v, key, 0));
        wgmma_commit();
    }

    __device__ __forceinline__ void wait_for_mix(int turn) {
        wgmma_wait<0>();
        rings.v.release(turn);
    }
};

struct OneAfterAnother {
    template <typename Consumer>
    static __device__ __forceinline__ void run(Consumer &c, int turns) {
        for (int turn = 0; turn < turns; turn++) {
            c.start_scores(turn);
            wgmma_wait<0>();
            c.weigh(turn);
            c.prepare_mix();
            c.start_mix(turn);
            c.wait_for_mix(turn);
        }
    }
};

template <typename T, typename Order>
static __global__ void __launch_bounds__(T::CONSUMERS + T::PRODUCERS, T::BLOCKS)
    attend_wgmma(const __grid_constant__ Maps maps, Tensors t, Sizes s) {
    enum { QUERIES = T::QUERIES, KEYS = T::KEYS, CONSUMERS = T::CONSUMERS };
    auto &rings = shared_memory<Rings<T>>();
    const Share share = share_of_block(s, QUERIES);
    const int turns = (keys_seen_by(share.top + QUERIES - 1, s) + KEYS - 1) / KEYS;
    if (threadIdx.x == CONSUMERS) prefetch_map(maps.q), prefetch_map(maps.k), prefetch_map(maps.v);
    if (threadIdx.x == 0) {
        rings.q.init(CONSUMERS / 32);
        rings.k.init(CONSUMERS / 32);
        rings.v.init(CONSUMERS / 32);
    }
    __syncthreads();

    if (threadIdx.x >= CONSUMERS) {
        // `if constexpr` is settled when it is compiled, and its other side is left out.
        if constexpr (T::BLOCKS == 1) shrink_registers_to<24>();
        if (threadIdx.x == CONSUMERS)
            produce(rings, maps, corner_of(s, share.head, share.top), turns);
    } else {
        if constexpr (T::BLOCKS == 1) grow_registers_to<240>();
        Consumer<T> consumer = {rings, s, share.top + (int)threadIdx.x / 32 * 16};
        rings.q.wait_for(0);
        Order::run(consumer, turns);
        pin(consumer.mix);
        consumer.softmax.finish(consumer.mix, t, share.head, consumer.top, s);
    }
}

template <typename T, typename Order> static void launch_hopper_of(Job *job) {
    const Sizes s = job->sizes;
    const Tensors t = job->tensors;
    enum { QUERIES = T::QUERIES, KEYS = T::KEYS };
    const Maps maps = {map_of(t.q, s, QUERIES), map_of(t.k, s, KEYS), map_of(t.v, s, KEYS)};
    const auto kernel = attend_wgmma<T, Order>;
    const size_t bytes = allow_shared_memory<Rings<T>>(kernel);
    kernel<<<blocks_of(s, QUERIES), T::CONSUMERS + T::PRODUCERS, bytes>>>(maps, t, s);
    HANDLE_ERROR(cudaGetLastError());
}

static void launch_wgmma(Job *job) {
    (job->sizes.width == 64 ? launch_hopper_of<Tiling<64>, OneAfterAnother>
                            : launch_hopper_of<Tiling<128>, OneAfterAnother>)(job);
}

// ---- overlapped
// The exponentials take half as long as the products, on other units. So a warp works out one
// tile's weights while the tensor cores mix the tile before.
//
//     tensor cores   | scores 1 | mix 0    |          | scores 2 | mix 1    |
//     the warp                  | weights 1     |                | weights 2     |

struct Overlapped {
    template <typename Consumer>
    static __device__ __forceinline__ void run(Consumer &c, int turns) {
        c.start_scores(0);
        wgmma_wait<0>();
        c.weigh(0);
        c.prepare_mix();
        for (int turn = 1; turn < turns; turn++) {
            c.start_scores(turn);
            c.start_mix(turn - 1);
            wgmma_wait<1>();
            c.weigh(turn);
            // This wait is a loop. Without one here, the compiler moves the next line above
            // weigh().
            if (turn + 1 < turns) c.rings.k.wait_for(turn + 1);
            c.wait_for_mix(turn - 1);
            c.prepare_mix();
        }
        c.start_mix(turns - 1);
        c.wait_for_mix(turns - 1);
    }
};

static void launch_overlapped(Job *job) {
    (job->sizes.width == 64 ? launch_hopper_of<Tiling<64>, Overlapped>
                            : launch_hopper_of<Tiling<128>, Overlapped>)(job);
}

// ---- tuned
// One block has a multiprocessor to itself, so the tensor cores stand idle while it starts and
// ends. Several small blocks fill each other's gaps, and those of their exponentials too. They
// fetch K and V twice as often, which only a wide head with many keys cannot afford.

static void launch_best_tiling(Job *job) {
    const Sizes s = job->sizes;
    const int keys = s.causal ? s.length / 2 : s.length; // that a query sees, on average
    if (s.width == 64 && keys <= 256)
        launch_hopper_of<Tiling<64, 64, 64, 4>, OneAfterAnother>(job);
    else if (s.width == 64)
        launch_hopper_of<Tiling<64, 64, 128, 3>, OneAfterAnother>(job);
    else if (keys <= 256)
        launch_hopper_of<Tiling<128, 64, 64, 2>, Overlapped>(job);
    else
        launch_overlapped(job);
}

static void launch_tuned(Job *job) {
    switch (job->generation) {
    case HOPPER: return launch_best_tiling(job);
    case AMPERE: return launch_mma(job);
    case TURING: return launch_online(job);
    }
}
