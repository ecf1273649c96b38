#include "scheduler.h"

#include <string.h>

#include "barrier.h"
#include "call_stack.h"
#include "device/memory/undo_log.h"
#include "warp.h"

static void run_threads_forever(void);

// Takes over from the plain loop, which has finished every thread before the current one.
static void start_stepping(Block *block) {
    const unsigned current = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    block->size = (unsigned)volume(blockDim);
    block->started = current + 1;
    block->live = block->size - current;
    block->someone_reached_end = emu_cursor.reached_end;
    block->ready.first = NULL;
    block->barrier = (Barrier){0};
    block->spinning.pauses = block->spinning.unchanged = 0;
    memset(block->warps, 0, sizeof block->warps);

    const ThreadState finished = emu_cursor.reached_end ? THREAD_REACHED_END : THREAD_RETURNED;
    uint3 index = {0, 0, 0};
    for (unsigned t = 0; t < block->size; t++) {
        block->threads[t] = (Thread){
            .index = index, .number = (uint16_t)t, .state = t < current ? finished : THREAD_READY};
        if (t >= current) block->warps[t / WARP_SIZE].live |= 1u << t % WARP_SIZE;
        emu_count_up(&index, &blockDim);
    }
    block->thread = &block->threads[current];
    block->thread->fiber = block->running;
    emu_cursor.stepping = true;
    emu_cursor.reached_end = false;
}

static void start_block(void) {
    threadIdx = make_uint3(0, 0, 0);
    emu_cursor.stepping = emu_cursor.reached_end = false;
}

// Tells the hooks whose stack and calls the next accesses belong to.
static void resume_instrumented(const Block *block) {
    current_stack = block->running->calls;
    thread_stack = (ThreadStack){block->running->stack, block->running->stack_bytes};
}

static void start_instrumented(Block *block) {
    Fiber *fiber = block->running;
    if (!emu_cursor.stepping) start_stepping(block);
    if (!fiber->calls) fiber->calls = zeroed(1, sizeof *fiber->calls);
    CallStack *calls = fiber->calls;
    calls->top = calls->frames;
    calls->too_deep = 0;
    calls->locals = NULL;
    calls->next_atomic_is_blind = calls->has_polled = false;
    resume_instrumented(block);
    ANNOUNCE_IN(block, thread_starting);
}

Thread *block_current_thread(void) {
    if (!emu_block) give_up("a barrier or a warp operation was called outside a kernel.");
    if (!emu_cursor.stepping) start_stepping(emu_block);
    return emu_block->thread;
}

static Fiber *take_idle_fiber(Block *block) {
    Fiber *fiber = block->idle;
    if (fiber) {
        block->idle = fiber->next_idle;
        return fiber;
    }
    fiber = fiber_create(run_threads_forever);
    if (!fiber) give_up("the emulator has no memory left for a thread's stack.");
    fiber->next_made = block->made;
    return block->made = fiber;
}

static void make_idle(Block *block, Fiber *fiber) {
    fiber->next_idle = block->idle;
    block->idle = fiber;
}

static void switch_to(Block *block, Fiber *fiber) {
    Fiber *from = block->running;
    block->running = fiber;
    if (fiber != from) fiber_switch(from, fiber);
}

static void start_next_thread(Block *block) {
    Thread *thread = block->thread = &block->threads[block->started++];
    threadIdx = thread->index;
    switch_to(block, thread->fiber = take_idle_fiber(block));
}

// Resuming comes before starting, which keeps few stacks in use.
static void run_another_thread(Block *block) {
    if (!block->ready.first && block->started < block->size) {
        start_next_thread(block);
        return;
    }
    if (!block->ready.first) warp_resolve_standstill();
    block_resume_next(block);
}

void block_wait(void) {
    Block *block = emu_block;
    ANNOUNCE_IN(block, thread_pausing);
    run_another_thread(block);
    if (block->is_instrumented) resume_instrumented(block);
}

void block_yield(void) {
    Block *block = emu_block;
    block_wake(block_current_thread());
    ANNOUNCE_IN(block, thread_pausing);
    if (block->started < block->size)
        start_next_thread(block);
    else
        block_resume_next(block);
    if (block->is_instrumented) resume_instrumented(block);
}

static void finish_thread(Block *block) {
    ANNOUNCE_IN(block, thread_ending);
    block->thread->state = emu_cursor.reached_end ? THREAD_REACHED_END : THREAD_RETURNED;
    block->someone_reached_end |= emu_cursor.reached_end;
    emu_cursor.reached_end = false;
    block->live--;
    block->spinning.pauses = block->spinning.unchanged = 0;
    warp_thread_finished();
    barrier_open_if_complete();
}

// An idle fiber sleeps at the bottom of this loop. Waking it runs the thread at threadIdx.
static void run_threads_forever(void) {
    for (;;) {
        Block *block = emu_block;
        const Grid *grid = block->grid;
        if (block->is_instrumented) start_instrumented(block);
        (block->is_instrumented ? grid->run_instrumented : grid->run_fast)(grid->arguments);
        if (emu_cursor.stepping) {
            finish_thread(block);
            if (block->live > 0) {
                make_idle(block, block->running);
                run_another_thread(block);
                continue;
            }
            if (emu_next_block()) {
                start_block();
                continue;
            }
        }
        make_idle(block, block->running);
        switch_to(block, &block->home);
    }
}

void block_abandon(void) {
    emu_block->was_abandoned = true;
    switch_to(emu_block, &emu_block->home);
    __builtin_unreachable();
}

void block_abandon_if_replay(void) {
    if (emu_block && emu_block->is_replay) block_abandon();
}

void block_has_side_effect(void) {
    if (!emu_block->is_instrumented) return;
    block_abandon_if_replay();
    undo_log_give_up();
}

static void restart_fibers(Block *block) {
    block->idle = NULL;
    for (Fiber *fiber = block->made; fiber; fiber = fiber->next_made) {
        fiber_restart(fiber);
        make_idle(block, fiber);
    }
}

bool block_run_range(uint64_t first, uint64_t count) {
    Block *block = emu_block;
    if (block->made && fiber_is_too_small(block->made)) {
        fibers_destroy(block->made);
        block->made = block->idle = NULL;
    }
    // An idle fiber may still hold the address of another host thread's thread-locals.
    if (block->last_cursor != &emu_cursor) restart_fibers(block);
    block->last_cursor = &emu_cursor;
    blockIdx = block_unflatten(first, gridDim);
    emu_cursor.blocks_left = count - 1;
    start_block();
    block->was_abandoned = false;
    block->running = &block->home;
    switch_to(block, take_idle_fiber(block));
    if (block->was_abandoned) restart_fibers(block);
    return !block->was_abandoned;
}
