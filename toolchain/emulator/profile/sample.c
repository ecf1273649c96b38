#include "sample.h"

#include <math.h>

#include "device/instrumentation/sampling.h"
#include "events/listener.h"

// The first launch may have about this much work counted, and later ones less and less.
static const double WORK_FOR_A_LAUNCH = 24e6, WORK_TO_HALVE = 24e6;

uint64_t sample_work_done;

static uint64_t work_before_launch;
static bool is_sampled;

// The first and the last block each form a group alone, since edges differ from the rest.
static uint64_t next_group(uint64_t groups_done, uint64_t blocks_left) {
    if (groups_done == 0 || blocks_left <= 2) return 1;
    const double allowed = WORK_FOR_A_LAUNCH * exp2(-(double)work_before_launch / WORK_TO_HALVE),
                 spent = (double)(sample_work_done - work_before_launch),
                 affordable = fmax(allowed - spent, 0) * (double)groups_done / (spent + 1);
    if (affordable >= (double)blocks_left) return 1;
    const uint64_t group = (uint64_t)ceil((double)(blocks_left - 1) / fmax(affordable, 1));
    is_sampled |= group > 1;
    return group;
}

static void start_launch(const Grid *grid) {
    if (!grid->run_instrumented) return;
    work_before_launch = sample_work_done;
    is_sampled = false;
    tally_begin_launch(grid);
    sampling_request(next_group);
}

static void start_block(uint64_t number, uint64_t sample_weight) {
    (void)number;
    tally_weight = sample_weight;
}

static void end_launch(const Grid *grid) {
    if (grid->run_instrumented) tally_end_launch(is_sampled);
}

LISTENER(.is_wanted = profile_is_wanted, .grid_starting = start_launch,
         .block_starting = start_block, .grid_ended = end_launch);
