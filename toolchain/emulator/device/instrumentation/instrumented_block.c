#include "instrumented_block.h"

#include <math.h>

#include "accesses.h"
#include "device/builtins/print_buffer.h"
#include "device/memory/shared.h"
#include "device/memory/undo_log.h"
#include "device/threads/call_stack.h"
#include "device/threads/pool.h"
#include "device/threads/scheduler.h"
#include "replay.h"
#include "support/budget.h"

static BlockTerms terms;
static uint64_t abandoned;

void instrumented_blocks_set(BlockTerms new_terms) {
    terms = new_terms;
}

uint64_t instrumented_blocks_abandoned(void) {
    return abandoned;
}

static void set_instrumented(bool is_instrumented) {
    emu_block->is_instrumented = emu_block->is_announced = is_instrumented;
    current_stack = NULL;
}

static void run_again_unobserved(uint64_t number, size_t printed_before) {
    ANNOUNCE(block_abandoned);
    undo_log_undo(0);
    print_rewind(printed_before);
    set_instrumented(false);
    abandoned++;
    const double start = seconds_now();
    block_run_range(number, 1);
    const double seconds = seconds_now() - start;
    budget_spend_on_kernel(-seconds, seconds); // the caller counts it as instrumented
    ANNOUNCE(blocks_ran_unobserved);
}

bool instrumented_block_run(uint64_t number, uint64_t count) {
    static _Thread_local FilterEntry *filter;
    if (!filter) filter = zeroed_for_thread(READ_FILTER_SLOTS * sizeof *filter);
    const size_t printed_before = print_position();
    set_instrumented(true);
    accesses_start_block();
    shared_start_block(emu_block->grid->launch.shared_bytes);
    undo_log_start(pool_is_alone());
    replay_note_block(number);
    ANNOUNCE(block_starting, number, terms.sample_weight);
    read_filter = terms.sample_weight ? NULL : filter;
    const bool finished = block_run_range(number, count);
    read_filter = NULL;
    current_stack = NULL;
    if (finished)
        ANNOUNCE(block_ended);
    else
        run_again_unobserved(number, printed_before);
    set_instrumented(false);
    return finished;
}

void instrumented_block_check_time(void) {
    replay_count_time();
    if (isinf(terms.deadline) || emu_block->is_replay || !undo_log_is_whole()) return;
    if (undo_log_is_nearly_full() || seconds_now() > terms.deadline) block_abandon();
}
