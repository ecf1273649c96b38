// The threads of the block that a worker is running, and the scheduler that takes turns at them.
#ifndef EMU_BLOCK_H
#define EMU_BLOCK_H

#include <emu/core.h>

#include "fiber.h"

enum { WARP_SIZE = 32, MAX_BLOCK_THREADS = 1024, MAX_SHARED_BYTES = 48 << 10 };

typedef enum ThreadState {
    THREAD_READY,
    THREAD_AT_BARRIER,
    THREAD_AT_WARP_OPERATION,
    THREAD_RETURNED,    // left by a `return`
    THREAD_REACHED_END, // left by the kernel's closing brace
} ThreadState;

typedef struct Thread {
    Fiber *fiber;
    uint3 index;
    ThreadState state;
    EmuSite site; // where it waits
    EmuWarpOperation operation;
    unsigned mask, source_lane;
    int64_t value, result;
} Thread;

typedef struct Warp {
    unsigned live, waiting; // a bit for each lane
} Warp;

// Apart from `kernel` and the fibers, this is kept up only while emu_cursor.stepping.
typedef struct Block {
    const EmuKernel *kernel;
    Fiber home, *running, *idle;

    unsigned size, current, started, live;
    bool someone_reached_end;
    Thread threads[MAX_BLOCK_THREADS];
    Warp warps[MAX_BLOCK_THREADS / WARP_SIZE];

    uint16_t ready[MAX_BLOCK_THREADS]; // a ring
    unsigned first_ready, ready_count;

    unsigned at_barrier, first_at_barrier;
    EmuVotes votes;

    _Alignas(256) char dynamic_shared[MAX_SHARED_BYTES];
} Block;

// Null outside a kernel.
extern _Thread_local Block *emu_block;

// Runs `count` blocks of the grid, from the one numbered `first`.
void block_run_range(uint64_t first, uint64_t count);

// The calling thread's record. From here on the scheduler runs this block.
Thread *block_current_thread(void);
void block_wake(unsigned thread);
void block_wait(void);

uint3 block_unflatten(uint64_t number, dim3 shape);
bool block_same_site(EmuSite a, EmuSite b);

#endif
