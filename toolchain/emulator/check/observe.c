#include "observe.h"

#include <link.h>
#include <math.h>

#include "bounds.h"
#include "budget.h"
#include "journal.h"
#include "memory/protection.h"
#include "profile/collect.h"
#include "races.h"
#include "runtime/print.h"
#include "runtime/shared.h"
#include "threads/block.h"
#include "threads/pool.h"
#include "threads/spin.h"
#include "trail.h"
#include "undefined_lanes.h"
#include "well_read.h"
#include "witness/launches.h"
#include "written.h"

double observe_deadline;
uint64_t observe_blocks_given_up;

_Thread_local OwnMemory observe_own;

static _Thread_local const Region *latest_region;

// The first object listed is the program itself.
static int find_thread_locals(struct dl_phdr_info *program, size_t size, void *unused) {
    (void)size, (void)unused;
    observe_own.locals = program->dlpi_tls_data;
    for (int i = 0; i < program->dlpi_phnum; i++)
        if (program->dlpi_phdr[i].p_type == PT_TLS)
            observe_own.locals_bytes = program->dlpi_phdr[i].p_memsz;
    return 1;
}

void observe_grid_start(void) {
    observe_deadline = INFINITY;
    observe_blocks_given_up = 0;
    races_start_grid();
}

void observe_grid_end(void) {
    races_end_grid();
}

static void run_again_unchecked(uint64_t number, size_t printed_before) {
    races_drop_block();
    journal_undo(0);
    print_rewind(printed_before);
    emu_block->is_checked = false;
    observe_blocks_given_up++;
    const double start = seconds_now();
    block_run_range(number, 1);
    const double seconds = seconds_now() - start;
    budget_spend_on_kernel(-seconds, seconds); // the caller counts it as checked
    written_after_unchecked_blocks();
}

void observe_block(uint64_t number) {
    static _Thread_local WellRead *table;
    if (!observe_own.locals) dl_iterate_phdr(find_thread_locals, NULL);
    const size_t printed_before = print_position();
    const unsigned long findings_before = finding_count_in_kernels;
    emu_block->is_checked = true;
    latest_region = NULL;
    shared_start_block();
    journal_start(pool_is_alone());
    undefined_lanes_start_block();
    races_start_block(number);
    if (profile_is_collecting) profile_start_block();
    if (!table) table = zeroed_for_thread(WELL_READ_SLOTS * sizeof *table);
    well_read = profile_is_collecting ? NULL : table; // the profile needs every read
    const bool finished = block_run_range(number, 1);
    well_read = NULL;
    current_trail = NULL;
    if (finished) {
        if (profile_is_collecting) profile_end_block();
        const void *read =
            emu_settings.checks == EMU_ALL_CHECKS ? NULL : races_unwritten_shared_read();
        if (read && !undefined_shared_matters(number, printed_before, read))
            races_forgive_unwritten_shared();
        races_end_block();
        if (finding_count_in_kernels == findings_before)
            undefined_lanes_try_others(number, printed_before);
    } else {
        run_again_unchecked(number, printed_before);
    }
    current_trail = NULL;
    emu_block->is_checked = false;
}

void observe_resume(void) {
    const Fiber *fiber = emu_block->running;
    current_trail = fiber->trail;
    observe_own.stack = fiber->stack;
    observe_own.stack_bytes = fiber->stack_bytes;
}

void observe_thread_start(void) {
    Fiber *fiber = emu_block->running;
    if (!fiber->trail) fiber->trail = zeroed(1, sizeof *fiber->trail);
    Trail *trail = fiber->trail;
    trail->top = trail->frames;
    trail->too_deep = trail->async_count = trail->async_batch = 0;
    trail->locals = NULL;
    trail->accesses = 0;
    trail->next_atomic_is_blind = trail->has_polled = false;
    observe_resume();
    if (profile_is_collecting) profile_start_thread(trail);
}

void observe_pause(void) {
    races_settle();
}

void observe_thread_end(void) {
    races_settle();
    if (profile_is_collecting) profile_end_thread();
}

void observe_arrival(EmuSite barrier) {
    if (profile_is_collecting) profile_arrival(barrier);
}

void observe_barrier(void) {
    if (!undefined_lanes_in_trial) races_barrier();
    if (profile_is_collecting) profile_barrier();
}

void observe_side_effect(void) {
    undefined_lanes_end_trial_if_any();
    journal_give_up();
}

void observe_block_waits(void) {
    races_settle();
    observe_side_effect(); // other blocks will see what this one has written
}

void observe_time_passing(void) {
    undefined_lanes_count_time();
    if (isinf(observe_deadline) || undefined_lanes_in_trial || !journal_is_whole()) return;
    if (journal_is_nearly_full() || seconds_now() > observe_deadline) block_abandon();
}

void observe_other_access(const void *address, size_t bytes, AccessKind kind, const void *code) {
    Trail *trail = current_trail;
    if (!trail) return;
    if (is_within(address, observe_own.stack, observe_own.stack_bytes)) {
        if (trail->locals) bounds_check_locals(trail->locals, address, bytes, kind, code);
        return;
    }
    Region *region = arena_holds(address) ? arena_region_near(address) : NULL;
    if (UNLIKELY(!region || !region->live || !region_holds(region, address, bytes))) {
        region = bounds_check(address, bytes, kind, code, latest_region);
        if (!region) return;
    }
    if (region != latest_region && region->kind != EMU_SHARED) {
        protection_open_at(address);
        latest_region = region;
    }
    if (!only_reads(kind)) {
        if (UNLIKELY(region->kind == EMU_CONSTANT_VARIABLE)) bounds_report_constant_write(code);
        if (region->kind != EMU_SHARED) journal_record(address, bytes);
        if (only_writes(kind)) spin_made_progress();
    }
    if (UNLIKELY(undefined_lanes_in_trial)) return;
    races_check(region, address, bytes, kind, code);
    if (profile_is_collecting) profile_access(region, address, bytes, kind, code);
    if (UNLIKELY(account_is_watching)) witness_access(trail, region, address, bytes, kind);
}
