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
    Ring<Tile<T::QUERIES, T::WIDTH>, T::BLOCKS == 1 ? 2 : 1> q; // `persistent` uses the second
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

// A block may take several shares of queries. So the turns are counted from its very first.
struct Task {
    Share share;
    int number, first_turn, turns;
};

template <typename T>
static __device__ void produce(Rings<T> &rings, const Maps &maps, Sizes s, Task task) {
    Corner corner = corner_of(s, task.share.head, task.share.top);
    load_tile(rings.q.stage(task.number), maps.q, corner, rings.q.claim(task.number));
    for (int i = 0, turn = task.first_turn; i < task.turns; i++, turn++) {
        corner.row = i * T::KEYS;
        load_tile(rings.k.stage(turn), maps.k, corner, rings.k.claim(turn));
        load_tile(rings.v.stage(turn), maps.v, corner, rings.v.claim(turn));
    }
}

// What a warp knows of its 16 queries, and the parts of a turn. The steps differ in their order.
template <typename T> struct Consumer {
    enum { WIDTH = T::WIDTH, KEYS = T::KEYS };
    Rings<T> &rings;
    Sizes s;
    Task task;
    int top = task.share.top + threadIdx.x / 32 * 16;
    Sums<KEYS> scores = {};
    Fragment weights[KEYS / 16] = {};
    Sums<WIDTH> mix = {};
    Softmax<WIDTH> softmax = {};

    __device__ __forceinline__ void start_scores(int turn) {
        auto &q = rings.q.stage(task.number);
        auto &k = rings.k.wait_for(task.first_turn + turn);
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
        rings.k.release(task.first_turn + turn);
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
        auto &v = rings.v.wait_for(task.first_turn + turn);
        wgmma_begin();
#pragma unroll
        for (int key = 0; key < KEYS; key += 16)
            wgmma(mix, weights[key / 16], descriptor(v, key, 0));
        wgmma_commit();
    }

    __device__ __forceinline__ void wait_for_mix(int turn) {
        wgmma_wait<0>();
        rings.v.release(task.first_turn + turn);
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

// Which queries a block takes.
struct OneShare {
    static unsigned blocks(const Job *job, int rows) {
        return blocks_of(job->sizes, rows);
    }

    static __device__ bool find(Share &share, int number, Sizes s, int rows) {
        if (number == 0) share = share_of_block(s, rows);
        return number == 0;
    }
};

template <typename T, typename Shares, typename Work>
static __device__ __forceinline__ void for_each_task(Sizes s, Work work) {
    for (Task task = {}; Shares::find(task.share, task.number, s, T::QUERIES); task.number++) {
        task.turns = (keys_seen_by(task.share.top + T::QUERIES - 1, s) + T::KEYS - 1) / T::KEYS;
        work(task);
        task.first_turn += task.turns;
    }
}

template <typename T, typename Order, typename Shares>
static __global__ void __launch_bounds__(T::CONSUMERS + T::PRODUCERS, T::BLOCKS)
    attend_wgmma(const __grid_constant__ Maps maps, Tensors t, Sizes s) {
    enum { CONSUMERS = T::CONSUMERS };
    auto &rings = shared_memory<Rings<T>>();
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
            for_each_task<T, Shares>(s, [&](Task task) { produce(rings, maps, s, task); });
    } else {
        if constexpr (T::BLOCKS == 1) grow_registers_to<240>();
        for_each_task<T, Shares>(s, [&](Task task) {
            Consumer<T> consumer = {rings, s, task};
            rings.q.wait_for(task.number);
            Order::run(consumer, task.turns);
            rings.q.release(task.number);
            pin(consumer.mix);
            consumer.softmax.finish(consumer.mix, t, task.share.head, consumer.top, s);
        });
    }
}

template <typename T, typename Order, typename Shares = OneShare>
static void launch_hopper_of(Job *job) {
    const Sizes s = job->sizes;
    const Tensors t = job->tensors;
    enum { QUERIES = T::QUERIES, KEYS = T::KEYS };
    const Maps maps = {map_of(t.q, s, QUERIES), map_of(t.k, s, KEYS), map_of(t.v, s, KEYS)};
    const auto kernel = attend_wgmma<T, Order, Shares>;
    const size_t bytes = allow_shared_memory<Rings<T>>(kernel);
    kernel<<<Shares::blocks(job, QUERIES), T::CONSUMERS + T::PRODUCERS, bytes>>>(maps, t, s);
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
            if (turn + 1 < turns) c.rings.k.wait_for(c.task.first_turn + turn + 1);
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

// ---- persistent
// A block has a multiprocessor to itself, so the tensor cores stand idle while it starts and waits
// for its first tiles. Here a block stays, and its producer is already fetching for the next share.
// Under a causal mask a late share is long and an early one short, so they are dealt out in pairs.

struct PairsOfShares {
    static unsigned pairs(Sizes s, int rows) {
        return (blocks_of(s, rows) + 1) / 2;
    }

    static unsigned blocks(const Job *job, int rows) {
        return min(pairs(job->sizes, rows), (unsigned)job->multiprocessors);
    }

    // A head's shares are listed as last, first, last but one, second, and so on.
    static __device__ bool find(Share &share, int number, Sizes s, int rows) {
        const unsigned tiles = (s.length + rows - 1) / rows;
        const unsigned place = (number / 2 * gridDim.x + blockIdx.x) * 2 + number % 2;
        const unsigned i = place % tiles;
        share = {(int)(place / tiles), (int)(i % 2 ? i / 2 : tiles - 1 - i / 2) * rows};
        return share.head < s.heads;
    }
};

static void launch_persistent(Job *job) {
    (job->sizes.width == 64 ? launch_hopper_of<Tiling<64>, Overlapped, PairsOfShares>
                            : launch_hopper_of<Tiling<128>, Overlapped, PairsOfShares>)(job);
}

// ---- tuned
// Several small blocks on a multiprocessor also fill each other's gaps, and those of their
// exponentials too. But they fetch K and V twice as often, which a wide head can afford
// only for a few keys. So it takes `persistent`, if the text is short and the pairs fill their
// waves.

static void launch_best_tiling(Job *job) {
    const Sizes s = job->sizes;
    const int keys = s.causal ? s.length / 2 : s.length; // that a query sees, on average
    const double waves = (double)PairsOfShares::pairs(s, 128) / job->multiprocessors;
    if (s.width == 64 && keys <= 256)
        launch_hopper_of<Tiling<64, 64, 64, 4>, OneAfterAnother>(job);
    else if (s.width == 64)
        launch_hopper_of<Tiling<64, 64, 128, 3>, OneAfterAnother>(job);
    else if (keys <= 512 && waves >= 0.8 * ceil(waves))
        launch_persistent(job);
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
