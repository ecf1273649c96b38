// The state of the block that a worker is running, and of each of its threads.
#ifndef EMU_BLOCK_H
#define EMU_BLOCK_H

#include "device/memory/shared.h"
#include "events/listener.h"
#include "fiber.h"
#include "grid.h"
#include "queue.h"
#include "support/hardware.h"

typedef EmuThread Thread;

// Lanes that wait in one call of a warp operation.
typedef struct WarpCall {
    EmuStop stop;
    unsigned lanes;
} WarpCall;

typedef struct Warp {
    unsigned live, waiting, reached_end; // a bit for each lane. The last leaves out a `return`
    unsigned call_count;
    WarpCall calls[WARP_SIZE];
} Warp;

typedef struct Barrier {
    unsigned count;
    EmuSite site;
    uint64_t call_path;       // known only in an instrumented block
    bool meets_any;           // as PTX's does, wherever the others wait
    unsigned warps_elsewhere; // a bit for each that waits at another __syncthreads()
    EmuSite other_site;
    EmuVotes votes, last_votes;
} Barrier;

// Hashes of a thread's stack at its last pauses. A loop that polls several places pauses at each.
typedef struct Pauses {
    uint64_t hashes[16];
    unsigned count;
} Pauses;

// See spin.h.
typedef struct Spinning {
    unsigned pauses, unchanged;
    bool has_changed; // since the block last let the others run
    Pauses of_threads[MAX_BLOCK_THREADS];
} Spinning;

// See sleep.h.
typedef struct Sleep {
    EmuSite site;
    int suspicion;
} Sleep;

enum { RANK_SHIFT = 24 }; // of the top byte of a shared address

// Where a __shared__ array lies among PTX's addresses, and in each block's memory.
typedef struct SharedWindow {
    const EmuSharedArray *array;
    unsigned start, end;
    char *bases[MOST_CLUSTER_BLOCKS];
} SharedWindow;

// See cluster.h.
typedef struct Cluster {
    unsigned size, joined, finished, left;
    struct Block *blocks[MOST_CLUSTER_BLOCKS];
    ARRAY_OF(SharedWindow) windows;
    unsigned arrived, phase; // of its barrier
    SyncPoint arrivals, passed;
} Cluster;

// The fields from `size` on are valid only while emu_cursor.stepping.
typedef struct Block {
    const Grid *grid;
    bool is_instrumented;                        // it runs the kernel's copy that has hooks
    bool is_replay;                              // see instrumentation/replay.h
    bool is_announced;                           // instrumented, and not a replay
    int64_t (*undefined_value)(EmuSite shuffle); // in a replay, for a shuffle from an absent lane
    Fiber home, *running, *idle, *made;
    const EmuCursor *last_cursor; // of the host thread that last ran these fibers
    Cluster *cluster, alone;
    void (*yield_to_cluster)(void); // lets its other blocks run
    unsigned rank;
    SharedMemory *shared;
    bool has_begun, has_finished; // to step, and altogether. Only a cluster asks
    cudaError_t last_error;       // of a launch by one of its threads
    struct PtxState *ptx;         // see device/ptx/

    unsigned size, started, live;
    bool someone_reached_end, was_abandoned;
    bool may_keep_threads, keeps_threads; // those that end stay on their fibers, for the next block
    bool relay_starts_threads;            // and does not resume them
    Thread *thread;  // the running one. In a relay, this and `running` are as at its start
    uint64_t serial; // changes with each block that steps
    Queue ready, at_barrier, sleeping;
    unsigned idle_rounds;
    const Thread *to_blame;
    Sleep sleeps[MAX_BLOCK_THREADS];
    unsigned sleepers; // whether they are in `sleeping`, or have been woken to look again
    unsigned awaited_phases[MAX_BLOCK_THREADS]; // of the cluster's barrier
    Barrier barrier;
    Warp warps[MAX_BLOCK_THREADS / WARP_SIZE];
    Thread threads[MAX_BLOCK_THREADS];
    Spinning spinning;
} Block;

// Null outside a kernel.
extern _Thread_local Block *emu_block;

// For the events of a block, which only an instrumented one has, and not in a replay.
#define ANNOUNCE_IN(block, ...)                                                                    \
    do {                                                                                           \
        if ((block)->is_announced) ANNOUNCE(__VA_ARGS__);                                          \
    } while (0)

uint3 block_unflatten(uint64_t number, dim3 shape);

// The blocks of a cluster have neighbouring numbers.
uint3 block_index_of(uint64_t number, const Grid *grid);
uint64_t block_number(void); // of blockIdx, and so not in that order
bool block_same_site(EmuSite a, EmuSite b);

static inline Fiber *block_running_fiber(void) {
    return emu_cursor.last_in_relay ? emu_cursor.thread->fiber : emu_block->running;
}

#endif
