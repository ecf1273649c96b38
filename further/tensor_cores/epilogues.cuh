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

// Rounds the sums into spare registers. Each turn then puts one panel of them in an outbox in
// shared memory, and a Sender takes it from there.
template <int COLUMNS, typename Sender> struct AsyncEpilogue {
    enum { WIDTH = COLUMNS, PANELS = COLUMNS / PANEL };
    typedef typename Sender::Output Output;
    Sender sender;
    Tile<SIDE> *outboxes;
    Fragment fragments[COLUMNS / SIDE] = {};
    Corner corner = {}; // of the next panel
    int sent = PANELS;
    unsigned filled = 0;

    __device__ AsyncEpilogue(const Output &to, Tile<SIDE> *own) : sender{to}, outboxes(own) {}

    __device__ __forceinline__ void take(Sums<COLUMNS> &sums, Corner of_block) {
        send_the_rest();
        pin(sums);
#pragma unroll
        for (int column = 0; column < COLUMNS; column += SIDE)
            fragments[column / SIDE] = fragment_of(sums, column);
        corner = {of_block.row + (int)threadIdx.x / 32 * SIDE, of_block.column, 0};
        sent = 0;
        sender.prepare_for(corner);
    }

    __device__ __forceinline__ void go_on() {
        if (sent == PANELS) return;
        Tile<SIDE> &outbox = outboxes[filled++ % OUTBOXES];
        sender.wait_for_an_outbox();
#pragma unroll // a register cannot be chosen by a variable, so try them all
        for (int column = 0; column < COLUMNS; column += SIDE)
            if (column / PANEL == sent)
                store_fragment(outbox, 0, column % PANEL, fragments[column / SIDE]);
        sender.send(outbox, corner);
        corner.column += PANEL;
        if (++sent < PANELS) sender.prepare_for(corner);
    }

    __device__ __forceinline__ void send_the_rest() {
        while (sent < PANELS)
            go_on();
    }

    __device__ __forceinline__ void finish() {
        send_the_rest();
        sender.finish();
    }
};

// The warp fills one outbox while TMA empties the other.
struct SendByTma {
    typedef CUtensorMap Output;
    const CUtensorMap &c;

    __device__ void prepare_for(Corner) {}

    __device__ __forceinline__ void wait_for_an_outbox() {
        if (lane_index() == 0) tma_store_wait<OUTBOXES - 1>();
        __syncwarp();
    }

    __device__ __forceinline__ void send(Tile<SIDE> &outbox, Corner corner) {
        show_writes_to_engine();
        __syncwarp();
        if (lane_index() == 0) tma_store(c, corner, outbox.at(0, 0));
    }

    __device__ __forceinline__ void finish() {
        tma_store_wait<0>();
    }
};

} // namespace hopper
