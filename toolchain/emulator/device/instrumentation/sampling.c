#include "sampling.h"

#include <math.h>

#include "device/threads/pool.h"
#include "device/threads/progress.h"
#include "device/threads/scheduler.h"
#include "instrumented_block.h"
#include "support/budget.h"

// A launch that cannot be instrumented whole leaves some of the budget for later ones.
static const double SHARE_OF_BUDGET = 0.6;
enum { NEW_KERNEL_LAUNCHES = 2 };

static GroupSize *requested_groups;
static bool keeps_order, leaves_out;

typedef struct Run {
    const Grid *grid;
    uint64_t next, unobserved, abandoned_before;
    double unobserved_seconds;
} Run;

void sampling_request(GroupSize *group_size) {
    requested_groups = group_size;
}

void sampling_keep_order(void) {
    keeps_order = true;
}

void sampling_leave_out_the_rest(void) {
    leaves_out = true;
    progress_set_steady(false, 0); // the blocks that do run say nothing of how long it takes
}

static uint64_t abandoned_in(const Run *run) {
    return instrumented_blocks_abandoned() - run->abandoned_before;
}

static void run_unobserved(Run *run, uint64_t end, PoolMode mode) {
    if (run->next >= end) return;
    const double start = seconds_now();
    const uint64_t first = run->next;
    run->next = pool_run(run->grid, mode, block_run_range, first, end);
    run->unobserved += run->next - first;
    run->unobserved_seconds += seconds_now() - start;
    ANNOUNCE(blocks_ran_unobserved);
}

static void run_instrumented(Run *run, uint64_t end, BlockTerms terms) {
    instrumented_blocks_set(terms);
    if (run->next < end)
        run->next =
            pool_run(run->grid, ONE_BLOCK_AT_A_TIME, instrumented_block_run, run->next, end);
}

// Instruments the first blocks and the last, since that is where guards and edges go wrong.
static void run_within(Run *run, double seconds) {
    const uint64_t total = run->grid->block_count;
    const double start = seconds_now();
    progress_set_steady(false, 0);
    double each = 0, deadline = start + seconds * (total == 1 ? 1 : SHARE_OF_BUDGET);
    while (run->next < total && seconds > 0 && !abandoned_in(run)) {
        const bool all_fit = each * (double)total < seconds;
        if (!all_fit && each * (double)(run->next + 2) > seconds * SHARE_OF_BUDGET) break;
        run_instrumented(run, run->next + 1, (BlockTerms){deadline, 0});
        each = (seconds_now() - start) / (double)run->next;
        deadline = start + seconds;
    }
    const bool instruments_last = run->next > 0 && !abandoned_in(run);
    progress_set_steady(true, run->next);
    run_unobserved(run, total - instruments_last * volume(run->grid->cluster), ON_ALL_CORES);
    run_instrumented(run, total, (BlockTerms){deadline + run->unobserved_seconds, 0});
}

static void run_outside_sample(Run *run, uint64_t end) {
    if (leaves_out && !run->grid->is_cooperative)
        run->next = GREATER(run->next, end);
    else if (emu_settings.checks == EMU_ALL_CHECKS)
        run_instrumented(run, end, (BlockTerms){INFINITY, 0});
    else
        run_unobserved(run, end, keeps_order ? IN_ORDER : ON_ALL_CORES);
}

static void run_sampled(Run *run) {
    const uint64_t total = run->grid->block_count, cluster = volume(run->grid->cluster);
    for (uint64_t groups = 0; run->next < total; groups++) {
        const uint64_t group = requested_groups(groups, (total - run->next) / cluster),
                       end = run->next + group * cluster;
        if (group == 0 && !leaves_out) run_outside_sample(run, total);
        if (group == 0) return;
        run_outside_sample(run, run->next + hash_mix(1, run->next) % group * cluster);
        run_instrumented(run, LESSER(run->next + 1, total), (BlockTerms){INFINITY, group});
        run_outside_sample(run, end);
    }
}

static void run_observed(Run *run, uint64_t earlier_launches) {
    const Grid *grid = run->grid;
    const double start = seconds_now(),
                 seconds = grid->run_instrumented
                               ? budget_for_launch(earlier_launches < NEW_KERNEL_LAUNCHES)
                               : 0;
    if (requested_groups && grid->run_instrumented)
        run_sampled(run);
    else if (isinf(seconds))
        run_instrumented(run, grid->block_count, (BlockTerms){INFINITY, 0});
    else if (grid->is_too_large_to_sample)
        run_unobserved(run, grid->block_count, ON_ALL_CORES);
    else
        run_within(run, seconds);
    ANNOUNCE(grid_ended, grid);
    const uint64_t unobserved = run->unobserved + abandoned_in(run);
    budget_count_blocks(grid->block_count - unobserved, unobserved);
    budget_spend_on_kernel(seconds_now() - start - run->unobserved_seconds,
                           run->unobserved_seconds);
}

double sampling_run_grid(const Grid *grid, uint64_t earlier_launches) {
    Run run = {.grid = grid, .abandoned_before = instrumented_blocks_abandoned()};
    if (is_observed()) {
        run_observed(&run, earlier_launches);
    } else {
        run_unobserved(&run, grid->block_count, ON_ALL_CORES);
        ANNOUNCE(grid_ended, grid);
    }
    requested_groups = NULL;
    keeps_order = leaves_out = false;
    if (run.unobserved == 0) return 0;
    return run.unobserved_seconds * (double)grid->block_count / (double)run.unobserved;
}
