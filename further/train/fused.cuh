// An epilogue that runs inside tensor_cores' persistent kernel, as the Sender of its AsyncEpilogue.
// It works on a panel of fragments while the tensor cores go on. What it reads is fetched a turn
// early: the other matrix goes into an outbox.
#pragma once

#include "../tensor_cores/library.cuh"
#include "epilogue.cuh"

struct FusedSender {
    enum { FRAGMENTS = tensor_cores::hopper::FRAGMENTS_IN_A_PANEL };
    struct Output {
        CUtensorMap out, other;
        Epilogue<bf16> e;
    };
    const Output &to;
    tensor_cores::hopper::Outboxes outboxes;
    unsigned biases = 0; // each lane has one pair of the panel's

    __device__ __forceinline__ void prepare_for(Corner corner) {
        const Epilogue<bf16> &e = to.e;
        const int column = corner.column + 2 * lane_index();
        if (e.bias && column < e.columns)
            biases = *reinterpret_cast<const unsigned *>(&e.bias[column]);
        if (!e.reads_other()) return;
        Tile<16> &inbox = outboxes.wait_for_next();
        const int y = lane_index() / 8, x = lane_index() % 8 * CHUNK;
        const bf16 *from = &e.other[(size_t)(corner.row + y) * e.columns + corner.column + x];
#pragma unroll
        for (int down = 0; down < 16; down += 4)
            cp_async(inbox.at(y + down, x), from + (size_t)down * e.columns,
                     corner.row + y + down < e.rows && corner.column + x < e.columns);
        cp_async_commit();
    }

    __device__ __forceinline__ void add_biases(Fragment *panel) const {
#pragma unroll
        for (int piece = 0; piece < 2 * FRAGMENTS; piece++) {
            const __nv_bfloat162 bias =
                pair_from(__shfl_sync(~0u, biases, column_of_sum(piece, 0) / 2));
            unsigned *pairs = &panel[piece / 2].pairs[piece % 2 * 2];
            for (int i = 0; i < 2; i++)
                pairs[i] = bits_of(__hadd2(pair_from(pairs[i]), bias));
        }
    }

    template <Then THEN> __device__ __forceinline__ void combine(Fragment *panel) {
        cp_async_wait<0>();
        __syncwarp();
#pragma unroll
        for (int f = 0; f < FRAGMENTS; f++) {
            const Fragment other = load_a(outboxes.next(), 0, f * 16);
            change(panel[f], [&](float value, int i) {
                return with_other<bf16>(THEN, value, as_eight(other)[i]);
            });
        }
        __syncwarp();
    }

    __device__ __forceinline__ void send(Fragment *panel, Corner corner) {
        if (to.e.bias) add_biases(panel);
        if (to.e.then == ADD_RESIDUAL)
            combine<ADD_RESIDUAL>(panel);
        else if (to.e.then == TIMES_SLOPE)
            combine<TIMES_SLOPE>(panel);
        else
            outboxes.wait_for_next();
        outboxes.send(panel, to.out, corner);
        if (to.e.then != ALSO_GELU) return;
#pragma unroll
        for (int f = 0; f < FRAGMENTS; f++)
            change(panel[f], [](float value, int) { return gelu_of<bf16>(value); });
        outboxes.wait_for_next();
        outboxes.send(panel, to.other, corner);
    }

    // A lane's share of a fragment is eight values too.
    static __device__ __forceinline__ Eight<bf16> as_eight(Fragment f) {
        return {{f.pairs[0], f.pairs[1], f.pairs[2], f.pairs[3]}};
    }

    template <typename Change>
    static __device__ __forceinline__ void change(Fragment &f, Change new_value) {
        const Eight<bf16> values = as_eight(f);
#pragma unroll
        for (int i = 0; i < 8; i += 2)
            f.pairs[i / 2] = pair_of(new_value(values[i], i), new_value(values[i + 1], i + 1));
    }
};
