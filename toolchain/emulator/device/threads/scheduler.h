// Chooses which thread of a block runs next.
//
// Threads are the iterations of a plain loop until one has to wait. From then on each waiting
// thread keeps a fiber of its own, and this file switches between them.
#ifndef EMU_SCHEDULER_H
#define EMU_SCHEDULER_H

#include "block.h"

// Runs `count` blocks of the grid, from the one numbered `first`. Returns false if one is
// abandoned.
bool block_run_range(uint64_t first, uint64_t count);

// Stops the running block at once, and returns from block_run_range.
_Noreturn void block_abandon(void);
void block_abandon_if_replay(void);

// The running block is about to do something that cannot be undone.
void block_has_side_effect(void);

// The calling thread's record. After this call, the scheduler runs the block.
Thread *block_current_thread(void);

// Runs other threads until block_wake is called for this one.
void block_wait(void);

// Runs every other thread that is ready, and then comes back.
void block_yield(void);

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
