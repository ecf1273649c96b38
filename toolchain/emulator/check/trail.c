#include "trail.h"

#include "observe.h"
#include "profile/collect.h"
#include "threads/spin.h"

enum { TURNS_BETWEEN_PAUSES = 4096, POLLS_BETWEEN_PAUSES = 16 };

_Thread_local Trail *current_trail;

static const Frame *next_call(const Trail *trail, const Frame *frame) {
    while (frame < trail->top && frame->is_loop)
        frame++;
    return frame;
}

void trail_find_parting(const Trail *a, const Trail *b, const void **call_a, const void **call_b) {
    const Frame *in_a = a->frames, *in_b = b->frames;
    while (in_a < a->top && in_b < b->top && in_a->code == in_b->code) {
        in_a = next_call(a, in_a + 1);
        in_b = next_call(b, in_b + 1);
    }
    *call_a = in_a->code;
    *call_b = in_b->code;
}

void __tsan_func_entry(void *caller) {
    if (current_trail) trail_push(current_trail, caller, false, false);
}

void __tsan_func_exit(void) {
    if (current_trail) trail_pop(current_trail);
}

void emu_loop_begin(bool only_waits, bool is_unrolled) {
    Trail *trail = current_trail;
    if (!trail) return;
    trail_push(trail, CALLER, true, only_waits);
    trail->top->rolled_loops += !is_unrolled && !trail->too_deep;
}

void emu_loop_end(void) {
    Trail *trail = current_trail;
    if (!trail) return;
    const Frame loop = *trail->top;
    const bool recorded = !trail->too_deep;
    trail_pop(trail);
    if (profile_is_collecting && recorded) profile_branch(loop.code, true, loop.turns);
}

// Any loop may be a wait for another thread, or run for longer than the budget allows.
__attribute__((noinline)) static void attend_to_loop(Trail *trail, bool time_has_passed) {
    const Frame *loop = trail->top;
    if (profile_is_collecting) profile_keep_in_step();
    if (time_has_passed) observe_time_passing();
    const bool polled = trail->has_polled && loop->only_waits;
    if (loop->turns % (polled ? POLLS_BETWEEN_PAUSES : TURNS_BETWEEN_PAUSES) != 0) return;
    trail->has_polled = false;
    spin_pause(loop->code, polled);
}

void emu_loop_turn(void) {
    static _Thread_local unsigned turns;
    Trail *trail = current_trail;
    if (!trail) return;
    Frame *loop = trail->top;
    loop->path += 0x632BE59BD9B4E019;
    const bool time_has_passed = ++turns % TURNS_BETWEEN_PAUSES == 0;
    if (UNLIKELY(++loop->turns % TURNS_BETWEEN_PAUSES == 0 || time_has_passed || loop->only_waits ||
                 profile_is_collecting))
        attend_to_loop(trail, time_has_passed);
}

bool emu_branch(bool taken) {
    if (UNLIKELY(profile_is_collecting) && current_trail) profile_branch(CALLER, false, taken);
    return taken;
}

void emu_local_begin(EmuLocal *local, const void *base, size_t bytes, const char *name) {
    if (!current_trail) return;
    *local = (EmuLocal){base, name, bytes, current_trail->locals};
    current_trail->locals = local;
}

void emu_local_end(EmuLocal *local) {
    if (current_trail) current_trail->locals = local->outer;
}
