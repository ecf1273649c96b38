// The state of the block that a worker is running, and of each of its threads.
#ifndef EMU_BLOCK_H
#define EMU_BLOCK_H

#include "events/listener.h"
#include "fiber.h"
#include "grid.h"
#include "queue.h"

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
    uint64_t call_path; // known only in an instrumented block
    EmuVotes votes, last_votes;
} Barrier;

// See spin.h.
typedef struct Spinning {
    unsigned pauses, unchanged;
    uint64_t stack_hashes[MAX_BLOCK_THREADS];
} Spinning;

// The fields from `size` on are valid only while emu_cursor.stepping.
typedef struct Block {
    const Grid *grid;
    bool is_instrumented;                        // it runs the kernel's copy that has hooks
    bool is_replay;                              // see instrumentation/replay.h
    bool is_announced;                           // instrumented, and not a replay
    int64_t (*undefined_value)(EmuSite shuffle); // in a replay, for a shuffle from an absent lane
    Fiber home, *running, *idle, *made;
    const EmuCursor *last_cursor; // of the host thread that last ran these fibers

    unsigned size, started, live;
    bool someone_reached_end, was_abandoned;
    bool may_keep_threads, keeps_threads; // those that end stay on their fibers, for the next block
    bool relay_starts_threads;            // and does not resume them
    Thread *thread; // the running one. In a relay, this and `running` are as at its start
    Queue ready, at_barrier;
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
uint64_t block_number(void);
bool block_same_site(EmuSite a, EmuSite b);

static inline const Fiber *block_running_fiber(void) {
    return emu_cursor.last_in_relay ? emu_cursor.thread->fiber : emu_block->running;
}

#endif
