// What the instrumented pass calls at each call, loop, branch, basic block and local array.
#include <emu/arithmetic.h>

#include "device/threads/call_stack.h"
#include "device/threads/progress.h"
#include "device/threads/spin.h"
#include "events/finding.h"
#include "instrumented_block.h"
#include "replay.h"
#include "undefined_behaviour_hooks.h"

enum { ITERATIONS_BETWEEN_PAUSES = 4096, POLLS_BETWEEN_PAUSES = 16 };

void __tsan_func_entry(void *caller) {
    if (current_stack) call_stack_push(current_stack, caller, false, false);
}

void __tsan_func_exit(void) {
    if (current_stack) call_stack_pop(current_stack);
}

void emu_unfollowed(const char *file, int line) {
    const Place place = at_site((EmuSite){file, line});
    if (!current_stack) return;
    static const char *last_file;
    static int last_line;
    if (file != last_file || line != last_line)
        ANNOUNCE(function_unfollowed, place_text(place).text);
    last_file = file, last_line = line;
    static const EmuKernel *last_noted; // a library of templates has dozens of such functions
    if (last_noted == emu_block->grid->kernel) return;
    last_noted = emu_block->grid->kernel;
    if (!finding_begin(NOTE, "the emulator cannot follow this line", place)) return;
    finding_say("In this function, overruns of local arrays may be missed, and the profile's "
                "counts are rough.");
    finding_end("The usual cause is a goto or a case that jumps into a loop.");
}

void emu_loop_start(bool only_waits, EmuUnrolling unrolling) {
    CallStack *stack = current_stack;
    if (!stack) return;
    call_stack_push(stack, CALLER, true, only_waits);
    if (stack->too_deep) return;
    stack->top->rolled_loops += unrolling != EMU_UNROLLED;
    stack->top->unrolling = (uint8_t)unrolling;
}

void emu_loop_end(void) {
    CallStack *stack = current_stack;
    if (!stack) return;
    const Frame loop = *stack->top;
    const bool recorded = !stack->too_deep;
    call_stack_pop(stack);
    if (recorded) ANNOUNCE_IN(emu_block, loop_ended, loop.code, loop.iterations);
}

static const void *longest_loop(const CallStack *stack) {
    const Frame *longest = stack->top;
    for (const Frame *frame = stack->frames; frame < stack->top; frame++)
        if (frame->iterations > longest->iterations) longest = frame;
    return longest->code;
}

// Any loop may be a wait for another thread, or run for longer than the budget allows.
__attribute__((noinline)) static void attend_to_loop(CallStack *stack, bool time_has_passed) {
    const Frame *loop = stack->top;
    ANNOUNCE_IN(emu_block, loop_iteration);
    if (time_has_passed) progress_note_loop(longest_loop(stack));
    if (time_has_passed) instrumented_block_check_time();

    // A loop that could store may be waiting all the same, if it has only polled for a while.
    const bool polled = loop->only_waits
                            ? stack->polls > 0
                            : stack->polls >= POLLS_BETWEEN_PAUSES && loop->unrolling == EMU_ROLLED;
    const unsigned period = !polled            ? ITERATIONS_BETWEEN_PAUSES
                            : loop->only_waits ? POLLS_BETWEEN_PAUSES
                                               : 1;
    if (loop->iterations % period != 0) return;
    stack->polls = 0;
    spin_pause(loop->code, polled);
}

void emu_loop_iteration(void) {
    static _Thread_local unsigned iterations;
    CallStack *stack = current_stack;
    if (!stack) return;
    Frame *loop = stack->top;
    loop->path += 0x632BE59BD9B4E019;
    const bool time_has_passed = ++iterations % ITERATIONS_BETWEEN_PAUSES == 0;
    if (UNLIKELY(++loop->iterations % ITERATIONS_BETWEEN_PAUSES == 0 || time_has_passed ||
                 loop->only_waits || stack->polls || IS_HEARD(loop_iteration)))
        attend_to_loop(stack, time_has_passed);
}

bool emu_loop_skips_iteration(void) {
    emu_loop_iteration();
    return UNLIKELY(emu_settings.runs_only_sample) && current_stack &&
           current_stack->top->is_skipped;
}

void emu_arithmetic(uint64_t counts) {
    if (UNLIKELY(IS_HEARD(arithmetic)) && current_stack)
        ANNOUNCE_IN(emu_block, arithmetic, counts, CALLER);
}

void emu_tiles_multiplied(unsigned multiply_adds) {
    if (current_stack) ANNOUNCE_IN(emu_block, tensor_work, multiply_adds, false);
}

bool emu_branch(bool taken) {
    if (UNLIKELY(IS_HEARD(branch)) && current_stack) ANNOUNCE_IN(emu_block, branch, CALLER, taken);
    return taken;
}

void emu_local_begin(EmuLocal *local, const void *base, size_t bytes, const char *name) {
    if (!current_stack) return;
    *local = (EmuLocal){base, name, bytes, current_stack->locals};
    current_stack->locals = local;
}

void emu_local_end(EmuLocal *local) {
    if (current_stack) current_stack->locals = local->outer;
}

int emu_unset_byte(const char *name, const char *file, int line) {
    if (!current_stack) return 0;
    const EmuSite variable = {name, line};
    ANNOUNCE_IN(emu_block, local_left_unset, variable, file);
    return emu_block->is_replay ? (unsigned char)replay_unset_value(variable) : 0;
}

void emu_private_storage(const char *name, const char *file, int line) {
    if (current_stack) ANNOUNCE_IN(emu_block, storage_made_private, name, (EmuSite){file, line});
}

void emu_block_shape_given(int x, int y, int z) {
    if (current_stack) ANNOUNCE_IN(emu_block, block_shape_given, (dim3){x, y, z});
}

void emu_index_wrapped(unsigned long long got, unsigned long long meant) {
    const UndefinedBehaviour what = {INDEX_WRAPPED, .left = (long long)got,
                                     .right = (long long)meant, .code = CALLER};
    if (current_stack) ANNOUNCE_IN(emu_block, undefined_behaviour, &what);
}

void emu_common_accesses(int next_load, int next_store) {
    if (current_stack) ANNOUNCE_IN(emu_block, accesses_merged, next_load, next_store);
}
