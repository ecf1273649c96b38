// `recompute` on the tensor cores, with a tile of pairs at a time in place of one.
#pragma once

#include "kernels.cuh"

// ---- A tile of pairs. Its rows are a warp's 16 own tokens, and its columns the other side's.

// The two tensors of one side: q and d_out, or k and v.
template <int ROWS, int WIDTH> struct Tokens { Tile<ROWS, WIDTH> first, second; };

template <Side SIDE, int OTHERS> struct Pairs {
    Sums<OTHERS> weights, d_scores; // which start as the scores and the d_weights
    Summary own[2];                 // if the rows are queries

    __device__ __forceinline__ Pairs(const Summary *of_rows) : weights{}, d_scores{}, own{} {
        if (SIDE == QUERIES) own[0] = of_rows[row_of_sum(0)], own[1] = of_rows[row_of_sum(2)];
    }

    // Hides the pairs whose query cannot see its key. Only a few tiles have any.
    __device__ __forceinline__ void mask(int top, int first, Sizes s) {
        if (SIDE == QUERIES) return attention::mask(weights, top, first, s);
        if (!s.causal || first >= top + 15) return;
#pragma unroll
        for (int i = 0; i < OTHERS / 2; i++)
            if (first + column_of_sum(i / 4, i % 4) < top + row_of_sum(i % 4))
                weights.pieces[i / 4][i % 4] = -INFINITY;
    }

    // The division by sqrt(width) is left out of d_scores, and done once at the end.
    __device__ __forceinline__ void finish(const Summary *of_columns, float scale) {
#pragma unroll
        for (int piece = 0; piece < OTHERS / 8; piece++) {
            struct __align__(16) Two {
                Summary summaries[2];
            }
            two = {};
            if (SIDE == KEYS)
                two = *reinterpret_cast<const Two *>(&of_columns[column_of_sum(piece, 0)]);
#pragma unroll
            for (int i = 0; i < 4; i++) {
                const Summary query = SIDE == QUERIES ? own[i / 2] : two.summaries[i % 2];
                float &weight = weights.pieces[piece][i], &d_score = d_scores.pieces[piece][i];
                weight = two_to_the(
                    fmaf(weight, scale * (float)M_LOG2E, -query.log_total * (float)M_LOG2E));
                d_score = weight * (d_score - query.delta);
            }
        }
    }
};

// The gradients of a warp's 16 tokens: dq alone, or dk and dv.
template <Side SIDE, int WIDTH> struct Gradients {
    Sums<WIDTH> first = {}, second = {};

    __device__ __forceinline__ void store(const Tensors &t, Sizes s, int head, int top) {
#pragma unroll
        for (int i = 0; i < WIDTH / 2; i++)
            first.pieces[i / 4][i % 4] *= rsqrtf(WIDTH);
        const size_t start = start_of_row(s, head, top);
        store_sums(first, (SIDE == QUERIES ? t.dq : t.dk) + start, pitch_of(s), s.length - top,
                   WIDTH);
        if (SIDE == KEYS) store_sums(second, t.dv + start, pitch_of(s), s.length - top, WIDTH);
    }
};

// ---- mma
// A block owns 64 tokens, and meets 64 others in a turn. Every sum of `recompute` is now a GEMM.

enum { MMA_ROWS = 64 };

template <int WIDTH> struct MmaTiles { Tokens<MMA_ROWS, WIDTH> own, others[2]; };

template <int WIDTH>
static __device__ __forceinline__ void start_fetch(Tokens<MMA_ROWS, WIDTH> &tiles, Side side,
                                                   const Tensors &t, Sizes s, int head, int row) {
    const auto fetch = [&](Tile<MMA_ROWS, WIDTH> &tile, const bf16 *tensor, Sizes of) {
        start_copy<THREADS>(tile, &tensor[start_of_row(of, head, row)], pitch_of(of),
                            s.length - row, WIDTH);
    };
    fetch(tiles.first, side == QUERIES ? t.forward.q : t.forward.k, s);
    fetch(tiles.second, side == QUERIES ? t.d_out : t.forward.v,
          side == QUERIES ? of_output(s) : s);
    cp_async_commit();
}

// pairs = own rows . other rows
template <int WIDTH>
static __device__ __forceinline__ void
multiply_rows(Sums<MMA_ROWS> &pairs, Tile<MMA_ROWS, WIDTH> &own, Tile<MMA_ROWS, WIDTH> &others) {
    pairs = {};
#pragma unroll
    for (int column = 0; column < WIDTH; column += 16) {
        const Fragment a = load_a(own, threadIdx.x / 32 * 16, column);
#pragma unroll
        for (int other = 0; other < MMA_ROWS; other += 16)
            multiply_add(pairs, other, a, load_b(others, other, column));
    }
}

// gradient += the other rows, mixed by `pairs`
template <int WIDTH>
static __device__ __forceinline__ void add_mix(Sums<WIDTH> &gradient, const Sums<MMA_ROWS> &pairs,
                                               Tile<MMA_ROWS, WIDTH> &others) {
#pragma unroll
    for (int other = 0; other < MMA_ROWS; other += 16) {
        const Fragment a = fragment_of(pairs, other);
#pragma unroll
        for (int column = 0; column < WIDTH; column += 16)
            multiply_add(gradient, column, a, load_b_transposed(others, column, other));
    }
}

template <Side SIDE, int WIDTH>
static __global__ void __launch_bounds__(THREADS) gradients_mma(Tensors t, Sizes s) {
    const Side OTHER_SIDE = SIDE == QUERIES ? KEYS : QUERIES;
    auto &tiles = shared_memory<MmaTiles<WIDTH>>();
    const Share share = share_of_block(SIDE, s, MMA_ROWS);
    const int top = share.top + threadIdx.x / 32 * 16;
    const Summary *summaries = &t.summaries[(size_t)share.head * padded_length(s)];
    start_fetch(tiles.own, SIDE, t, s, share.head, share.top);
    start_fetch(tiles.others[0], OTHER_SIDE, t, s, share.head, share.first);

    Pairs<SIDE, MMA_ROWS> pairs(&summaries[top]);
    Gradients<SIDE, WIDTH> gradients;
    for (int first = share.first, turn = 0; first < share.end; first += MMA_ROWS, turn++) {
        cp_async_wait<0>();
        __syncthreads();
        if (first + MMA_ROWS < share.end)
            start_fetch(tiles.others[(turn + 1) % 2], OTHER_SIDE, t, s, share.head,
                        first + MMA_ROWS);
        auto &others = tiles.others[turn % 2];
        multiply_rows(pairs.weights, tiles.own.first, others.first);
        multiply_rows(pairs.d_scores, tiles.own.second, others.second);
        pairs.mask(top, first, s);
        pairs.finish(&summaries[first], rsqrtf(WIDTH));
        add_mix(gradients.first, pairs.d_scores, others.first);
        if (SIDE == KEYS) add_mix(gradients.second, pairs.weights, others.second);
    }
    gradients.store(t, s, share.head, top);
}

template <Side SIDE, int WIDTH> static void launch_mma_of(Job *job) {
    const auto kernel = gradients_mma<SIDE, WIDTH>;
    const size_t bytes = allow_shared_memory<MmaTiles<WIDTH>>(kernel);
    kernel<<<attention::blocks_of(job->sizes, MMA_ROWS), THREADS, bytes>>>(job->tensors,
                                                                           job->sizes);
    HANDLE_ERROR(cudaGetLastError());
}

static void launch_mma(Job *job) {
    const bool is_narrow = job->sizes.width == 64;
    find_summaries(job);
    (is_narrow ? launch_mma_of<QUERIES, 64> : launch_mma_of<QUERIES, 128>)(job);
    (is_narrow ? launch_mma_of<KEYS, 64> : launch_mma_of<KEYS, 128>)(job);
}
