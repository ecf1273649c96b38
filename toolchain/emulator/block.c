#include "block.h"

#include <string.h>

#include "barrier.h"
#include "diagnosis.h"
#include "races.h"
#include "warp.h"

enum { SPINS_PER_TURN = 16 };

_Thread_local uint3 threadIdx, blockIdx;
_Thread_local dim3 blockDim, gridDim;
_Thread_local EmuCursor emu_cursor;
_Thread_local Block *emu_block;

static void run_threads_forever(void);

uint3 block_unflatten(uint64_t number, dim3 shape) {
    return make_uint3((unsigned)(number % shape.x), (unsigned)(number / shape.x % shape.y),
                      (unsigned)(number / shape.x / shape.y));
}

bool block_same_site(EmuSite a, EmuSite b) {
    return a.line == b.line && (a.file == b.file || strcmp(a.file, b.file) == 0);
}

// Takes over from the plain loop, which has finished every thread before the current one.
static void start_stepping(Block *block) {
    block->size = blockDim.x * blockDim.y * blockDim.z;
    block->current = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    block->started = block->current + 1;
    block->live = block->size - block->current;
    block->someone_reached_end = emu_cursor.reached_end;
    memset(block->warps, 0, sizeof block->warps);

    const ThreadState finished = emu_cursor.reached_end ? THREAD_REACHED_END : THREAD_RETURNED;
    uint3 index = {0, 0, 0};
    for (unsigned t = 0; t < block->size; t++) {
        block->threads[t].index = index;
        block->threads[t].state = t < block->current ? finished : THREAD_READY;
        if (t >= block->current) block->warps[t / WARP_SIZE].live |= 1u << t % WARP_SIZE;
        emu_count_up(&index, &blockDim);
    }
    emu_cursor.stepping = true;
    emu_cursor.reached_end = false;
}

static void start_block(Block *block) {
    threadIdx = make_uint3(0, 0, 0);
    emu_cursor.stepping = emu_cursor.reached_end = false;
    if (emu_sanitizing) {
        start_stepping(block);
        races_start_block();
    }
}

Thread *block_current_thread(void) {
    if (!emu_block) diagnose_host("a barrier or a warp operation was called outside a kernel.");
    if (!emu_cursor.stepping) start_stepping(emu_block);
    return &emu_block->threads[emu_block->current];
}

void block_wake(unsigned thread) {
    Block *block = emu_block;
    block->threads[thread].state = THREAD_READY;
    block->ready[(block->first_ready + block->ready_count++) % MAX_BLOCK_THREADS] = thread;
}

static Fiber *take_idle_fiber(Block *block) {
    Fiber *fiber = block->idle;
    if (fiber) block->idle = fiber->next_idle;
    if (!fiber) fiber = fiber_create(run_threads_forever);
    if (!fiber) diagnose_host("the emulator has no memory left for a thread's stack.");
    return fiber;
}

static void release_running_fiber(Block *block) {
    block->running->next_idle = block->idle;
    block->idle = block->running;
}

static void switch_to(Block *block, Fiber *fiber) {
    Fiber *from = block->running;
    block->running = fiber;
    if (fiber != from) fiber_switch(from, fiber);
}

static void run_thread(Block *block, unsigned thread, Fiber *fiber) {
    block->current = thread;
    threadIdx = block->threads[thread].index;
    switch_to(block, fiber);
}

static void start_next_thread(Block *block) {
    run_thread(block, block->started++, take_idle_fiber(block));
}

// Resuming comes before starting, which keeps few stacks in use.
static void run_another_thread(Block *block) {
    if (block->ready_count == 0) {
        if (block->started < block->size) {
            start_next_thread(block);
            return;
        }
        warp_resolve_standstill();
    }
    const unsigned thread = block->ready[block->first_ready++ % MAX_BLOCK_THREADS];
    block->ready_count--;
    run_thread(block, thread, block->threads[thread].fiber);
}

static void pause_thread(Block *block) {
    if (emu_sanitizing) races_settle();
    block->threads[block->current].fiber = block->running;
}

void block_wait(void) {
    pause_thread(emu_block);
    run_another_thread(emu_block);
}

void emu_maybe_spinning(void) {
    static _Thread_local unsigned spins;
    Block *block = emu_block;
    if (!block || ++spins % SPINS_PER_TURN != 0) return;
    block_current_thread();
    pause_thread(block);
    block_wake(block->current);
    if (block->started < block->size)
        start_next_thread(block);
    else
        run_another_thread(block);
}

static void finish_thread(Block *block) {
    if (emu_sanitizing) races_settle();
    block->threads[block->current].state =
        emu_cursor.reached_end ? THREAD_REACHED_END : THREAD_RETURNED;
    block->someone_reached_end |= emu_cursor.reached_end;
    emu_cursor.reached_end = false;
    block->live--;
    warp_thread_finished();
    barrier_open_if_complete();
}

// An idle fiber sleeps at the bottom of this loop. Waking it runs the thread at threadIdx.
static void run_threads_forever(void) {
    for (;;) {
        Block *block = emu_block;
        block->kernel->run_threads(block->kernel->arguments);
        if (emu_cursor.stepping) {
            finish_thread(block);
            if (block->live > 0) {
                release_running_fiber(block);
                run_another_thread(block);
                continue;
            }
            if (emu_sanitizing) races_finish_block();
            if (emu_next_block()) {
                start_block(block);
                continue;
            }
        }
        release_running_fiber(block);
        switch_to(block, &block->home);
    }
}

void block_run_range(uint64_t first, uint64_t count) {
    Block *block = emu_block;
    blockIdx = block_unflatten(first, gridDim);
    emu_cursor.blocks_left = count - 1;
    start_block(block);
    block->running = &block->home;
    switch_to(block, take_idle_fiber(block));
}
