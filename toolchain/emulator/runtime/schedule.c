#include "schedule.h"

#include <math.h>

#include "allocation.h"
#include "check/budget.h"
#include "check/observe.h"
#include "check/races.h"
#include "check/written.h"
#include "profile/collect.h"
#include "profile/tally.h"
#include "threads/pool.h"

// A launch that cannot be checked whole leaves some of the budget for later ones.
static const double SHARE_OF_BUDGET = 0.6;
enum { NEW_KERNEL_LAUNCHES = 2 };

// Blocks that wait for each other cannot be stopped and run again, so large ones go unchecked.
enum { MOST_COOPERATIVE_BYTES = 16 << 20 };

// The profile counts about so many accesses and branches in one launch, and ever fewer in later
// ones. It goes by events and not by time, so that it is the same on every run.
static const double PROFILE_EVENTS = 24e6, EVENTS_TO_HALVE = 24e6;

typedef struct Run {
    const Grid *grid;
    uint64_t next, unchecked;
    double unchecked_seconds;
} Run;

static void run_unchecked(Run *run, uint64_t end, Pace pace) {
    if (run->next >= end) return;
    const double start = seconds_now();
    const uint64_t first = run->next;
    run->next = pool_run(run->grid, pace, first, end);
    run->unchecked += run->next - first;
    run->unchecked_seconds += seconds_now() - start;
    written_after_unchecked_blocks();
}

static void run_checked(Run *run, uint64_t end) {
    if (run->next < end) run->next = pool_run(run->grid, CHECKED, run->next, end);
}

// The first blocks, and the last: that is where guards and edges go wrong.
static void run_within(Run *run, double seconds) {
    const uint64_t total = run->grid->block_count;
    const double start = seconds_now();
    double each = 0;
    observe_deadline = start + seconds * (total == 1 ? 1 : SHARE_OF_BUDGET);
    while (run->next < total && seconds > 0 && !observe_blocks_given_up) {
        const bool all_fit = each * (double)total < seconds;
        if (!all_fit && each * (double)(run->next + 2) > seconds * SHARE_OF_BUDGET) break;
        run_checked(run, run->next + 1);
        each = (seconds_now() - start) / (double)run->next;
        observe_deadline = start + seconds;
    }
    const bool checks_last = run->next > 0 && !observe_blocks_given_up;
    run_unchecked(run, total - checks_last, ON_ALL_CORES);
    observe_deadline += run->unchecked_seconds;
    run_checked(run, total);
}

static void run_unprofiled(Run *run, uint64_t end) {
    if (emu_settings.checks == EMU_ALL_CHECKS)
        run_checked(run, end);
    else
        run_unchecked(run, end, races_order_may_matter() ? IN_ORDER : ON_ALL_CORES);
}

// One block stands for each group of neighbours. The first and the last stand for themselves.
static void run_profiled(Run *run) {
    const uint64_t total = run->grid->block_count, events_before = profile_events;
    const double allowed = PROFILE_EVENTS * exp2(-(double)events_before / EVENTS_TO_HALVE);
    bool sampled = false;
    tally_begin_launch(run->grid);
    for (uint64_t counted = 0; run->next < total; counted++) {
        const uint64_t left = total - run->next;
        const double spent = (double)(profile_events - events_before);
        const double affordable =
            counted ? fmax(allowed - spent, 0) * (double)counted / (spent + 1) : INFINITY;
        const uint64_t group = left <= 2 || affordable >= (double)left
                                   ? 1
                                   : (uint64_t)ceil((double)(left - 1) / fmax(affordable, 1));
        const uint64_t end = run->next + group;
        run_unprofiled(run, run->next + hash_mix(1, run->next) % group);
        tally_weight = group;
        sampled |= group > 1;
        profile_is_collecting = true;
        run_checked(run, LESSER(run->next + 1, total));
        profile_is_collecting = false;
        run_unprofiled(run, end);
    }
    tally_end_launch(sampled);
}

void schedule_run(const Grid *grid, uint64_t earlier_launches) {
    if (!is_checking()) {
        pool_run(grid, ON_ALL_CORES, 0, grid->block_count);
        return;
    }
    Run run = {.grid = grid};
    const double start = seconds_now(),
                 seconds = grid->run_checked
                               ? budget_for_launch(earlier_launches < NEW_KERNEL_LAUNCHES)
                               : 0;
    written_count_launch();
    observe_grid_start();
    if (emu_settings.profile && grid->run_checked)
        run_profiled(&run);
    else if (isinf(seconds))
        run_checked(&run, grid->block_count);
    else if (grid->is_cooperative && allocation_used_bytes() > MOST_COOPERATIVE_BYTES)
        run_unchecked(&run, grid->block_count, ON_ALL_CORES);
    else
        run_within(&run, seconds);
    observe_grid_end();
    run.unchecked += observe_blocks_given_up;
    budget_count_blocks(grid->block_count - run.unchecked, run.unchecked);
    budget_spend_on_kernel(seconds_now() - start - run.unchecked_seconds, run.unchecked_seconds);
}
