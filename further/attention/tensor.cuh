// Attention on the tensor cores: `online`, with a tile of scores at a time in place of one.
#pragma once

#include "common/ptx/mma.cuh"
#include "kernels.cuh"

// ---- The softmax of 16 queries, whose scores and mixes are a warp's Sums

// Hides the keys that lie past the end, or after their query. Only a few tiles have any.
template <int KEYS>
static __device__ __forceinline__ void mask(Sums<KEYS> &scores, int top, int first_key, Sizes s) {
    if (first_key + KEYS <= keys_seen_by(top, s)) return;
#pragma unroll
    for (int i = 0; i < 4; i++) {
        const int seen = keys_seen_by(top + row_of_sum(i), s) - first_key - column_of_sum(0, i);
#pragma unroll
        for (int piece = 0; piece < KEYS / 8; piece++)
            if (piece * 8 >= seen) scores.pieces[piece][i] = -INFINITY;
    }
}

// A lane has parts of two rows, and shares each with three neighbours.
template <int WIDTH> struct Softmax {
    float largest[2] = {-INFINITY, -INFINITY}, total[2] = {}, shrink[2] = {};

    // Turns a tile of scores into weights. Every query sees key 0, so `largest` is always finite.
    template <int KEYS> __device__ __forceinline__ void weigh(Sums<KEYS> &scores) {
        const float scale = (float)M_LOG2E * rsqrtf(WIDTH); // e^x is 2^(x log2 e)
#pragma unroll
        for (int row = 0; row < 2; row++) {
            float most = largest[row];
#pragma unroll
            for (const auto &piece : scores.pieces)
                most = fmaxf(most, fmaxf(piece[2 * row], piece[2 * row + 1]));
            most = fmaxf(most, __shfl_xor_sync(~0u, most, 1));
            most = fmaxf(most, __shfl_xor_sync(~0u, most, 2));
            shrink[row] = two_to_the((largest[row] - most) * scale);
            largest[row] = most;
            total[row] *= shrink[row];
        }
#pragma unroll
        for (auto &piece : scores.pieces) {
#pragma unroll
            for (int i = 0; i < 4; i++) {
                piece[i] = two_to_the(fmaf(piece[i], scale, -largest[i / 2] * scale));
                total[i / 2] += piece[i];
            }
        }
    }

    // Brings what was mixed before the last tile to that tile's scale.
    __device__ __forceinline__ void rescale(Sums<WIDTH> &mix) const {
#pragma unroll
        for (int i = 0; i < WIDTH / 2; i++)
            mix.pieces[i / 4][i % 4] *= shrink[i % 4 / 2];
    }

    // Only now do the four lanes of a row add up their totals.
    __device__ __forceinline__ void divide_by_totals(Sums<WIDTH> &mix) {
#pragma unroll
        for (int row = 0; row < 2; row++) {
            total[row] += __shfl_xor_sync(~0u, total[row], 1);
            total[row] += __shfl_xor_sync(~0u, total[row], 2);
            shrink[row] = 1 / total[row];
        }
        rescale(mix);
    }

    __device__ __forceinline__ void finish(Sums<WIDTH> &mix, Tensors t, int head, int top,
                                           Sizes s) {
        divide_by_totals(mix);
        store_sums(mix, &t.out[start_of_row(of_output(s), head, top)], pitch_of(of_output(s)),
                   s.length - top, WIDTH);
#pragma unroll
        for (int row = 0; row < 2; row++) {
            const int query = top + row_of_sum(2 * row);
            if (t.log_totals && lane_index() % 4 == 0 && query < s.length)
                t.log_totals[(size_t)head * s.length + query] =
                    largest[row] * rsqrtf(WIDTH) + __logf(total[row]);
        }
    }
};

// ---- gemms
// A block takes 64 keys at a time, and a warp takes a strip of 16 queries. The weights never leave
// the registers. The two steps after this one set the template's other arguments.

enum { MMA_KEYS = 64, WARPS = THREADS / 32 };

template <int WIDTH, int STRIPS> struct MmaTiles {
    Tile<WARPS * STRIPS * 16, WIDTH> q;
    Tile<MMA_KEYS, WIDTH> k, v;
};

template <int WIDTH, int STRIPS>
static __device__ __forceinline__ void multiply_q_k(Sums<MMA_KEYS> *scores,
                                                    MmaTiles<WIDTH, STRIPS> &tiles, int y) {
#pragma unroll
    for (int column = 0; column < WIDTH; column += 16) {
        Fragment q[STRIPS];
        for (int strip = 0; strip < STRIPS; strip++)
            q[strip] = load_a(tiles.q, y + 16 * strip, column);
#pragma unroll
        for (int key = 0; key < MMA_KEYS; key += 16) {
            const Fragment k = load_b(tiles.k, key, column);
            for (int strip = 0; strip < STRIPS; strip++)
                multiply_add(scores[strip], key, q[strip], k);
        }
    }
}

template <int WIDTH, int STRIPS>
static __device__ __forceinline__ void add_values(Sums<WIDTH> *mix, const Sums<MMA_KEYS> *weights,
                                                  MmaTiles<WIDTH, STRIPS> &tiles) {
#pragma unroll
    for (int key = 0; key < MMA_KEYS; key += 16) {
        Fragment w[STRIPS];
        for (int strip = 0; strip < STRIPS; strip++)
            w[strip] = fragment_of(weights[strip], key);
#pragma unroll
        for (int column = 0; column < WIDTH; column += 16) {
            const Fragment v = load_b_transposed(tiles.v, column, key);
            for (int strip = 0; strip < STRIPS; strip++)
                multiply_add(mix[strip], column, w[strip], v);
        }
    }
}

template <int WIDTH, bool PREFETCHES, int STRIPS>
static __global__ void __launch_bounds__(THREADS) attend_mma(Tensors t, Sizes s) {
    const int QUERIES = WARPS * STRIPS * 16;
    auto &tiles = shared_memory<MmaTiles<WIDTH, STRIPS>>();
    const Share share = share_of_block(s, QUERIES);
    const int y = threadIdx.x / 32 * STRIPS * 16, keys = keys_seen_by(share.top + QUERIES - 1, s);
    const auto fetch = [&](auto &tile, const bf16 *tensor, int row) {
        start_copy<THREADS>(tile, &tensor[start_of_row(s, share.head, row)], pitch_of(s),
                            s.length - row, WIDTH);
        cp_async_commit();
        if (!PREFETCHES) cp_async_wait<0>();
    };

    Sums<WIDTH> mix[STRIPS] = {};
    Softmax<WIDTH> softmax[STRIPS];
    fetch(tiles.q, t.q, share.top);
    fetch(tiles.k, t.k, 0);
    for (int first = 0; first < keys; first += MMA_KEYS) {
        cp_async_wait<0>();
        __syncthreads();
        fetch(tiles.v, t.v, first);
        Sums<MMA_KEYS> scores[STRIPS] = {};
        multiply_q_k(scores, tiles, y);

        cp_async_wait<0>();
        __syncthreads();
        if (first + MMA_KEYS < keys) fetch(tiles.k, t.k, first + MMA_KEYS);
#pragma unroll
        for (int strip = 0; strip < STRIPS; strip++)
            mask(scores[strip], share.top + y + 16 * strip, first, s);
#pragma unroll
        for (int strip = 0; strip < STRIPS; strip++) {
            softmax[strip].weigh(scores[strip]);
            softmax[strip].rescale(mix[strip]);
        }
        add_values(mix, scores, tiles);
    }
#pragma unroll
    for (int strip = 0; strip < STRIPS; strip++)
        softmax[strip].finish(mix[strip], t, share.head, share.top + y + 16 * strip, s);
}

template <bool PREFETCHES, int STRIPS> static void launch_mma_with(Job *job) {
    const Sizes s = job->sizes;
    const auto kernel =
        s.width == 64 ? attend_mma<64, PREFETCHES, STRIPS> : attend_mma<128, PREFETCHES, STRIPS>;
    const size_t bytes = s.width == 64 ? allow_shared_memory<MmaTiles<64, STRIPS>>(kernel)
                                       : allow_shared_memory<MmaTiles<128, STRIPS>>(kernel);
    kernel<<<blocks_of(s, WARPS * STRIPS * 16), THREADS, bytes>>>(job->tensors, s);
    HANDLE_ERROR(cudaGetLastError());
}

static void launch_gemms(Job *job) {
    launch_mma_with<false, 1>(job);
}

// ---- prefetched
// `gemms` waits for each tile as soon as it has asked for it. Here the values come while the keys
// are in use, and the next keys while the values are.

static void launch_prefetched(Job *job) {
    launch_mma_with<true, 1>(job);
}

// ---- mma
// Each fragment of K and V was loaded for one use. With two strips to a warp, it has two.

static void launch_mma(Job *job) {
    launch_mma_with<true, 2>(job);
}
