// How a warp of the persistent kernel gets its sums out to C. The kernel calls take() at the end of
// a tile, go_on() in each turn of the next, and finish() after the last.
#pragma once

#include "hopper.cuh"

namespace hopper {

enum { OUTBOXES = 2 };

// Stores the sums at once, while the tensor cores stand idle.
template <int COLUMNS> struct PlainEpilogue {
    enum { WIDTH = COLUMNS };
    struct Output {
        bf16 *c;
        Sizes sizes;
    };
    const Output &output;

    __device__ PlainEpilogue(const Output &to, Tile<SIDE> *) : output(to) {}

    __device__ __forceinline__ void take(Sums<COLUMNS> &sums, Corner corner) {
        epilogue(sums, output.c, output.sizes, corner.row, corner.column);
    }

    __device__ void go_on() {}

    __device__ void finish() {}
};

enum { FRAGMENTS_IN_A_PANEL = PANEL / SIDE };

// Rounds the sums into spare registers. Each turn then hands one panel of them to a Sender.
template <int COLUMNS, typename Sender> struct AsyncEpilogue {
    enum { WIDTH = COLUMNS };
    typedef typename Sender::Output Output;
    Sender sender;
    Fragment fragments[COLUMNS / SIDE] = {};
    Corner corner = {}; // of the next panel
    int panels_left = 0;

    __device__ AsyncEpilogue(const Output &to, Tile<SIDE> *outboxes) : sender{to, {outboxes}} {}

    __device__ __forceinline__ void take(Sums<COLUMNS> &sums, Corner of_block) {
        send_the_rest();
        pin(sums);
#pragma unroll
        for (int column = 0; column < COLUMNS; column += SIDE)
            fragments[column / SIDE] = fragment_of(sums, column);
        corner = {of_block.row + (int)threadIdx.x / 32 * SIDE, of_block.column, 0};
        panels_left = COLUMNS / PANEL;
        sender.prepare_for(corner);
    }

    __device__ __forceinline__ void go_on() {
        if (panels_left == 0) return;
        sender.send(fragments, corner);
#pragma unroll // a register cannot be chosen by a variable, so the others move up
        for (int i = FRAGMENTS_IN_A_PANEL; i < COLUMNS / SIDE; i++)
            fragments[i - FRAGMENTS_IN_A_PANEL] = fragments[i];
        corner.column += PANEL;
        if (--panels_left > 0) sender.prepare_for(corner);
    }

    __device__ __forceinline__ void send_the_rest() {
#pragma unroll 1
        while (panels_left > 0)
            go_on();
    }

    __device__ __forceinline__ void finish() {
        send_the_rest();
        tma_store_wait<0>();
    }
};

// TMA stores from shared memory. The warp fills one outbox there while TMA empties the other.
struct Outboxes {
    Tile<SIDE> *tiles;
    unsigned filled = 0;

    __device__ __forceinline__ Tile<SIDE> &wait_for_next() {
        if (lane_index() == 0) tma_store_wait<OUTBOXES - 1>();
        __syncwarp();
        return next();
    }

    __device__ __forceinline__ Tile<SIDE> &next() const {
        return tiles[filled % OUTBOXES];
    }

    __device__ __forceinline__ void send(const Fragment *panel, const CUtensorMap &map,
                                         Corner corner) {
#pragma unroll
        for (int i = 0; i < FRAGMENTS_IN_A_PANEL; i++)
            store_fragment(next(), 0, i * SIDE, panel[i]);
        show_writes_to_engine();
        __syncwarp();
        if (lane_index() == 0) tma_store(map, corner, next().at(0, 0));
        filled++;
    }
};

struct SendAsItIs {
    typedef CUtensorMap Output;
    const CUtensorMap &c;
    Outboxes outboxes;

    __device__ void prepare_for(Corner) {}

    __device__ __forceinline__ void send(const Fragment *panel, Corner corner) {
        outboxes.wait_for_next();
        outboxes.send(panel, c, corner);
    }
};

} // namespace hopper
