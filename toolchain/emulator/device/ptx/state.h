// What PTX's instructions keep between one and the next, for the running block.
#ifndef EMU_PTX_STATE_H
#define EMU_PTX_STATE_H

#include "call.h"

enum { NAMED_BARRIERS = 16, WARPGROUP_THREADS = 128 };

typedef struct NamedBarrier {
    unsigned arrived, expected, phase; // in threads, of which each warp counts as 32
    EmuVotes votes, last_votes;
    SyncPoint arrivals, passed;
} NamedBarrier;

typedef struct Warpgroup {
    Call *calls[WARPGROUP_THREADS]; // of the threads that have come to a wgmma instruction
    unsigned arrived, phase;
    bool has_fenced;
    SyncPoint point;
} Warpgroup;

typedef struct Mbarrier {
    uint64_t phase;
    int64_t expected, pending;           // arrivals
    int64_t bytes_expected, bytes_given; // in this phase
    SyncPoint arrivals, passed;
} Mbarrier;

typedef struct PtxState {
    bool carries[MAX_BLOCK_THREADS];
    Map mbarriers; // by address

    // These start anew with each block.
    uint64_t serial;
    NamedBarrier barriers[NAMED_BARRIERS];
    NamedBarrier tiles[MAX_BLOCK_THREADS / WARP_SIZE]; // by the warp at each tile's middle
    Warpgroup warpgroups[MAX_BLOCK_THREADS / WARPGROUP_THREADS];
} PtxState;

static inline PtxState *ptx_state_of(Block *block) {
    if (!block->ptx) block->ptx = zeroed(1, sizeof *block->ptx);
    return block->ptx;
}

// The running block's, with its barriers and warpgroups up to date.
PtxState *ptx_state_for_waiting(void);

#endif
