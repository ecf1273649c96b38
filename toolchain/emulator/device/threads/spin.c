#include "spin.h"

#include "pool.h"
#include "scheduler.h"
#include "sleep.h"
#include "warp.h"

enum {
    POLLS_PER_PAUSE = 16,
    PATIENCE = 1 << 13, // pauses after which a block counts as waiting, though its threads change
    MOST_HASHED_BYTES = 64 << 10,
};

// Everything that a thread holds is on its stack, once spin_pause has saved the registers there.
__attribute__((noinline, no_sanitize_address)) static uint64_t hash_of_stack(const void *frame) {
    const Fiber *fiber = block_running_fiber();
    const uint64_t *word = (const uint64_t *)(frame ?: __builtin_frame_address(0)) + 2;
    const uint64_t *end = (const uint64_t *)(fiber->stack + fiber->stack_bytes);
    if ((size_t)(end - word) * sizeof *word > MOST_HASHED_BYTES) return (uint64_t)emu_nanoseconds();
    uint64_t hash = 0;
    while (word < end)
        hash = hash_mix(hash, *word++);
    return hash;
}

static bool repeats(Pauses *pauses, uint64_t hash) {
    for (size_t i = 0; i < COUNT_OF(pauses->hashes); i++)
        if (pauses->hashes[i] == hash) return true;
    pauses->hashes[pauses->count++ % COUNT_OF(pauses->hashes)] = hash;
    return false;
}

__attribute__((noinline)) static void pause_and_detect_deadlock(const void *code, bool polled,
                                                                uint64_t hash) {
    Block *block = emu_block;
    Spinning *spinning = &block->spinning;
    Pauses *own = &spinning->of_threads[block_current_thread()->number];
    spinning->unchanged = repeats(own, hash) ? spinning->unchanged + 1 : 0;
    spinning->has_changed |= spinning->unchanged == 0;
    spinning->pauses += polled;

    const unsigned all_twice = 2 * (block->live - block->barrier.count - block->sleepers) + 2;
    const bool is_frozen = spinning->unchanged >= all_twice;
    if (is_frozen || spinning->pauses >= PATIENCE + all_twice) {
        const Waiting how = !is_frozen ? RESTLESS : spinning->has_changed ? NEWLY_FROZEN : FROZEN;
        spinning->pauses = spinning->unchanged = 0;
        spinning->has_changed = false;
        if (!warp_answer_active_masks()) pool_block_waits(how, code);
    }
    sleep_wake_all();
    block_yield();
}

__attribute__((noinline)) void spin_pause(const void *code, bool polled) {
    volatile uint64_t padding = 0; // or clang pads the frame with a register that holds a counter
    (void)padding;
    __builtin_unwind_init();
    pause_and_detect_deadlock(code, polled, hash_of_stack(NULL));
    __asm__ volatile(""); // no tail call, which would drop the saved registers
}

void spin_made_progress(void) {
    emu_block->spinning.unchanged = 0;
}

long long emu_clock_in_kernel(void) {
    if (emu_block) {
        spin_made_progress();
        ANNOUNCE(kernel_clock_read);
    }
    return emu_nanoseconds();
}

void emu_maybe_spinning(void) {
    if (emu_block && ++emu_cursor.polls % POLLS_PER_PAUSE == 0) spin_pause(CALLER, true);
}

// Instrumented code keeps nothing in registers. The emulator's own frames are left out, since they
// hold what the listeners have left there.
void spin_poll_from(const void *frame, const void *code) {
    if (!emu_block->is_instrumented)
        emu_maybe_spinning();
    else if (++emu_cursor.polls % POLLS_PER_PAUSE == 0)
        pause_and_detect_deadlock(code, true, hash_of_stack(frame));
}
