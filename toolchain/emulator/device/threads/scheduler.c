#include "scheduler.h"

#include "barrier.h"
#include "call_stack.h"
#include "cluster.h"
#include "device/memory/undo_log.h"
#include "sleep.h"
#include "warp.h"

static void run_threads_forever(void);

// ---- Fibers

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

static void give_fiber(Thread *thread, Fiber *fiber) {
    thread->context = *fiber->context;
    thread->fiber = fiber;
    fiber->context = &thread->context;
}

// It must be the running one, or one that has just been restarted.
static void make_idle(Block *block, Fiber *fiber) {
    fiber->context = &fiber->own_context;
    fiber->next_idle = block->idle;
    block->idle = fiber;
}

static void restart_fibers(Block *block) {
    block->idle = NULL;
    for (Fiber *fiber = block->made; fiber; fiber = fiber->next_made) {
        fiber_restart(fiber);
        make_idle(block, fiber);
    }
}

static void release_kept_threads(Block *block) {
    for (unsigned t = 0; t < block->size; t++) {
        fiber_restart(block->threads[t].fiber);
        make_idle(block, block->threads[t].fiber);
    }
    block->keeps_threads = false;
}

static void switch_to(Block *block, Fiber *fiber) {
    Fiber *from = block->running;
    block->running = fiber;
    if (fiber != from) fiber_switch(from, fiber);
}

// ---- Starting a block

static void start_block(void) {
    threadIdx = make_uint3(0, 0, 0);
    emu_cursor.stepping = emu_cursor.reached_end = false;
}

// The threads before `first` have finished, and no other has started.
static void reset_threads(Block *block, unsigned first) {
    block->started = first;
    block->live = block->size - first;
    block->someone_reached_end = emu_cursor.reached_end;
    block->barrier = (Barrier){0};
    block->spinning.pauses = block->spinning.unchanged = 0;
    queue_clear(&block->ready);
    queue_clear(&block->at_barrier);
    queue_clear(&block->sleeping);
    block->serial++;
    block->has_begun = true;
    block->idle_rounds = block->sleepers = 0;
    block->to_blame = NULL;
    for (unsigned w = 0; w * WARP_SIZE < block->size; w++) {
        Warp *warp = &block->warps[w];
        warp->live = row_lanes(row_of(0, block->size), w);
        warp->waiting = warp->reached_end = warp->call_count = 0;
    }
    if (first > 0) warp_threads_finished(row_of(0, first), emu_cursor.reached_end);
    emu_cursor.reached_end = false;
}

// Takes over from the plain loop, which has finished every thread before the current one.
static void start_stepping(Block *block) {
    const unsigned current = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    block->size = (unsigned)volume(blockDim);
    uint3 index = {0, 0, 0};
    for (unsigned t = 0; t < block->size; t++) {
        Thread *thread = &block->threads[t];
        thread->index = index;
        thread->number = (uint16_t)t;
        thread->fiber = NULL;
        emu_count_up(&index, &blockDim);
    }
    reset_threads(block, current);
    block->may_keep_threads = FIBERS_CAN_RELAY && current == 0 && emu_cursor.blocks_left > 0;
    block->thread = emu_cursor.thread = &block->threads[block->started++];
    give_fiber(block->thread, block->running);
    emu_cursor.stepping = true;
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
    calls->next_atomic_is_blind = false;
    calls->polls = 0;
    resume_instrumented(block);
    ANNOUNCE_IN(block, thread_starting);
}

// ---- Threads that stop

static void finish_threads(Block *block, Row threads, bool reached_end) {
    block->someone_reached_end |= reached_end;
    block->live -= row_length(threads);
    block->spinning.pauses = block->spinning.unchanged = block->idle_rounds = 0;
    warp_threads_finished(threads, reached_end);
    barrier_open_if_complete();
}

static void arrive(Block *block, Row threads, const EmuStop *stop) {
    if (stop->kind >= 0)
        warp_arrive(threads, *stop);
    else if (stop->kind == EMU_AT_BARRIER)
        barrier_arrive(threads, stop->site, stop->mask);
    else
        finish_threads(block, threads, stop->kind == EMU_HAS_REACHED_END);
}

static void take_threads(Block *block, bool are_new, unsigned count) {
    if (are_new)
        block->started += count;
    else
        queue_take(&block->ready, count);
}

// Counts the threads that have handed on to their neighbours since the relay began.
static void end_relay(Block *block) {
    const Row stopped = {block->thread->number, emu_cursor.thread->number};
    emu_cursor.last_in_relay = NULL;
    if (row_length(stopped) == 0) return;
    take_threads(block, block->relay_starts_threads, row_length(stopped));
    block->thread = emu_cursor.thread;
    block->running = block->thread->fiber;
    arrive(block, stopped, &emu_cursor.stop);
}

// The row's first thread is about to run. Those after it may follow it to this stop.
static void begin_relay(Block *block, Row row, bool are_new, const EmuStop *stop) {
    const unsigned last =
        stop->kind < 0 ? row.end - 1u : LESSER(row.end - 1u, row.first | (WARP_SIZE - 1u));
    block->relay_starts_threads = are_new;
    emu_cursor.stop = *stop;
    emu_cursor.last_in_relay = &block->threads[last];
}

// `expected` is where the thread is likely to stop, or null for no relay.
static void run_next(Block *block, bool is_new, const EmuStop *expected) {
    const Row row =
        is_new ? row_of(block->started, block->size - block->started) : queue_front(&block->ready);
    Thread *thread = block->thread = emu_cursor.thread = &block->threads[row.first];
    take_threads(block, is_new, 1);
    if (!thread->fiber)
        give_fiber(thread, take_idle_fiber(block));
    else if (FIBERS_CAN_RELAY && expected && !block->is_instrumented)
        begin_relay(block, row, is_new, expected);
    threadIdx = thread->index;
    switch_to(block, thread->fiber);
}

// Resuming comes before starting, which keeps few stacks in use.
static void run_another_thread(Block *block, const EmuStop *expected) {
    const bool starts = queue_is_empty(&block->ready) && block->started < block->size;
    if (!starts && queue_is_empty(&block->ready) && !warp_answer_active_masks()) {
        if (queue_is_empty(&block->sleeping)) warp_diagnose_standstill();
        sleep_end_round();
    }
    run_next(block, starts, expected);
}

Thread *block_current_thread(void) {
    Block *block = emu_block;
    if (!block) give_up("a barrier or a warp operation was called outside a kernel.");
    if (!emu_cursor.stepping) start_stepping(block);
    if (emu_cursor.last_in_relay) end_relay(block);
    return block->thread;
}

void block_wait_at(EmuStop stop) {
    Block *block = emu_block;
    arrive(block, row_of(block->thread->number, 1), &stop);
    ANNOUNCE_IN(block, thread_pausing);
    run_another_thread(block, &stop);
    if (block->is_instrumented) resume_instrumented(block);
}

void block_yield(void) {
    Block *block = emu_block;
    queue_add(&block->ready, row_of(block_current_thread()->number, 1));
    ANNOUNCE_IN(block, thread_pausing);
    run_next(block, block->started < block->size, NULL);
    if (block->is_instrumented) resume_instrumented(block);
}

bool block_sleep(EmuSite site, int suspicion) {
    Block *block = emu_block;
    const Thread *thread = block_current_thread();
    block->sleeps[thread->number] = (Sleep){site, suspicion};
    queue_add(&block->sleeping, row_of(thread->number, 1));
    ANNOUNCE_IN(block, thread_pausing);
    block->sleepers++;
    run_another_thread(block, NULL);
    block->sleepers--;
    if (block->is_instrumented) resume_instrumented(block);
    return block->to_blame == thread;
}

static EmuStop finish_current_thread(Block *block) {
    const EmuStop stop = {.kind = emu_cursor.reached_end ? EMU_HAS_REACHED_END : EMU_HAS_RETURNED};
    const Thread *thread = block_current_thread();
    ANNOUNCE_IN(block, thread_ending);
    emu_cursor.reached_end = false;
    arrive(block, row_of(thread->number, 1), &stop);
    return stop;
}

bool emu_end_thread(void) {
    Block *block = emu_block;
    if (!block->may_keep_threads) return false;
    block->keeps_threads = true;
    const EmuStop stop = finish_current_thread(block);
    if (block->live == 0 && !emu_next_block()) switch_to(block, &block->home);
    if (block->live == 0) reset_threads(block, 0);
    run_another_thread(block, &stop);
    return true;
}

void block_exit_thread(void) {
    block_current_thread();
    _longjmp(*emu_block->running->exit_point, 1);
}

// Returns false if a thread has left by block_exit_thread, and is to run again in the next block.
static bool run_threads(Block *block) {
    jmp_buf exit_point;
    block_running_fiber()->exit_point = &exit_point;
    if (_setjmp(exit_point)) return emu_block->is_instrumented || !emu_end_thread();
    const Grid *grid = block->grid;
    (block->is_instrumented ? grid->run_instrumented : grid->run_fast)(grid->arguments);
    return true;
}

// An idle fiber sleeps at the bottom of this loop. Waking it runs the thread at threadIdx.
static void run_threads_forever(void) {
    for (;;) {
        Block *block = emu_block;
        if (block->is_instrumented) start_instrumented(block);
        if (!run_threads(block)) continue;
        if (emu_cursor.stepping) {
            finish_current_thread(block);
            block->running->context = &block->running->own_context;
            if (block->live > 0) {
                make_idle(block, block->running);
                run_another_thread(block, NULL);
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

// ---- Whole blocks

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

bool block_run_range(uint64_t first, uint64_t count) {
    Block *block = emu_block;
    if (block->made && fiber_is_too_small(block->made)) {
        fibers_destroy(block->made);
        block->made = block->idle = NULL;
    }
    // An idle fiber may still hold the address of another host thread's thread-locals.
    if (block->last_cursor != &emu_cursor) restart_fibers(block);
    block->last_cursor = &emu_cursor;
    cluster_join(first);
    blockIdx = block_index_of(first, block->grid);
    emu_cursor.blocks_left = count - 1;
    start_block();
    block->was_abandoned = false;
    block->home.context = &block->home.own_context;
    block->running = &block->home;
    switch_to(block, take_idle_fiber(block));
    if (block->keeps_threads) release_kept_threads(block);
    if (block->was_abandoned) restart_fibers(block);
    cluster_leave();
    return !block->was_abandoned;
}
