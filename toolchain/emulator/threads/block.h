// The threads of the block that a worker is running, and the scheduler that takes turns at them.
#ifndef EMU_BLOCK_H
#define EMU_BLOCK_H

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

// What a lane brings to a warp operation.
typedef struct Offer {
    EmuSite site;
    EmuWarpOperation operation;
    unsigned mask, source_lane;
    int64_t value, result;
} Offer;

typedef struct Warp {
    unsigned live, waiting; // a bit for each lane
} Warp;

typedef struct Barrier {
    Queue waiting;
    unsigned count;
    EmuSite site;
    uint64_t call_path; // known only in a checked block
    EmuVotes votes, last_votes;
} Barrier;

// See spin.h.
typedef struct Spinning {
    unsigned pauses, unchanged;
    uint64_t stack_hashes[MAX_BLOCK_THREADS];
} Spinning;

// From `size` on, this is kept up only while emu_cursor.stepping.
typedef struct Block {
    const Grid *grid;
    bool is_checked;
    Fiber home, *running, *idle, *made;
    const EmuCursor *last_cursor; // of the host thread that last ran these fibers

    unsigned size, started, live;
    bool someone_reached_end, was_abandoned;
    Thread *thread; // the running one
    Queue ready;
    Barrier barrier;
    Warp warps[MAX_BLOCK_THREADS / WARP_SIZE];
    Thread threads[MAX_BLOCK_THREADS];
    Offer offers[MAX_BLOCK_THREADS];
    Spinning spinning;
} Block;

// Null outside a kernel.
extern _Thread_local Block *emu_block;

// Runs `count` blocks of the grid, from the one numbered `first`. Checked ones come one at a time.
// Returns false if the block was abandoned.
bool block_run_range(uint64_t first, uint64_t count);

// Drops the running block where it stands.
_Noreturn void block_abandon(void);

// The calling thread's record. From here on the scheduler runs this block.
Thread *block_current_thread(void);
void block_wake(Thread *thread);
void block_wait(void);

// Lets every other thread that can run have a turn.
void block_yield(void);

uint3 block_unflatten(uint64_t number, dim3 shape);
uint64_t block_number(void);
bool block_same_site(EmuSite a, EmuSite b);

static inline void queue_add(Queue *queue, Thread *thread) {
    thread->next = NULL;
    *(queue->first ? queue->end : &queue->first) = thread;
    queue->end = &thread->next;
}

// Switches to the first thread that is ready.
static inline void block_resume_next(Block *block) {
    Thread *next = block->ready.first;
    Fiber *from = block->running;
    if (!next) __builtin_unreachable();
    block->ready.first = next->next;
    block->thread = next;
    block->running = next->fiber;
    threadIdx = next->index;
    if (next->fiber != from) fiber_switch(from, next->fiber);
}

#endif
