// The state of the block that a worker is running, and of each of its threads.
#ifndef EMU_BLOCK_H
#define EMU_BLOCK_H

#include "events/listener.h"
#include "fiber.h"
#include "grid.h"

typedef enum ThreadState {
    THREAD_READY,
    THREAD_AT_BARRIER,
    THREAD_AT_WARP_OPERATION,
    THREAD_RETURNED,    // left by a `return`
    THREAD_REACHED_END, // left by the kernel's closing brace
} ThreadState;

typedef struct Thread {
    Fiber *fiber;
    struct Thread *next; // in the queue that it is in
    uint3 index;
    uint16_t number;
    uint8_t state;
} Thread;

typedef struct Queue {
    Thread *first, **end;
} Queue;

// One lane's call of a warp operation.
typedef struct LaneCall {
    EmuSite site;
    EmuWarpOperation operation;
    unsigned mask, source_lane;
    int64_t value, result;
} LaneCall;

typedef struct Warp {
    unsigned live, waiting; // a bit for each lane
} Warp;

typedef struct Barrier {
    Queue waiting;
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
    Thread *thread; // the running one
    Queue ready;
    Barrier barrier;
    Warp warps[MAX_BLOCK_THREADS / WARP_SIZE];
    Thread threads[MAX_BLOCK_THREADS];
    LaneCall lane_calls[MAX_BLOCK_THREADS];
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

static inline void queue_add(Queue *queue, Thread *thread) {
    thread->next = NULL;
    *(queue->first ? queue->end : &queue->first) = thread;
    queue->end = &thread->next;
}

static inline void block_wake(Thread *thread) {
    thread->state = THREAD_READY;
    queue_add(&emu_block->ready, thread);
}

#endif
