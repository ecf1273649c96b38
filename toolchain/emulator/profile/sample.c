#include "sample.h"

#include <math.h>

#include "chains.h"
#include "device/instrumentation/sampling.h"
#include "events/listener.h"
#include "thinning.h"

// The first launch may have about this much work counted, and later ones less and less.
typedef struct Allowance {
    double for_launch, for_block, to_halve;
} Allowance;
static const Allowance WHEN_ALL_RUNS = {24e6, 6e6, 24e6}, WHEN_SAMPLE_RUNS = {3e6, 1e6, 300e6};

// A launch with this much work takes the emulator about half a minute.
static const double WORTH_A_HINT = 3e10;

// Under --sample-only, a launch runs in full if that takes about a second. Later ones must be
// cheaper and cheaper. A block that is counted runs about this many times as slowly.
static const double CHEAP_WORK = 1e9, WORK_TO_HALVE_CHEAP = 5e9, SLOWED_BY_COUNTING = 50;

uint64_t sample_work_done, sample_work_of_block;

static uint64_t work_before_launch, work_before_block;
static double blocks_in_launch;
static bool is_sampled, is_repeat;

static struct {
    bool leaves_work_out;
    double blocks_counted, their_work;
} launch;
static double work_run_in_full;
static bool has_left_work_out;

bool sample_has_left_work_out(void) {
    return has_left_work_out;
}

static void leave_work_out(void) {
    if (!launch.leaves_work_out) sampling_leave_out_the_rest();
    launch.leaves_work_out = true;
}

static double work_of_launch(void) {
    return launch.their_work / fmax(launch.blocks_counted, 1) * blocks_in_launch;
}

// An example checks nothing under --sample-only, so it gains nothing by running in full.
static void leave_work_out_if_above(double work) {
    if (emu_settings.runs_only_sample &&
        (emu_settings.is_example ||
         work > CHEAP_WORK * exp2(-work_run_in_full / WORK_TO_HALVE_CHEAP)))
        leave_work_out();
}

static Allowance allowance(void) {
    return emu_settings.runs_only_sample ? WHEN_SAMPLE_RUNS : WHEN_ALL_RUNS;
}

static void hint_at_sampling(double work) {
    static bool has_hinted;
    if (has_hinted || emu_settings.runs_only_sample || work < WORTH_A_HINT) return;
    has_hinted = true;
    tell(
        "this launch will take long. LADDER_SAMPLE=1 runs a sample of it, and estimates the rest.");
}

// The first and the last block each form a group alone, since edges differ from the rest.
// Under --sample-only, the last is spared if blocks are very long.
static uint64_t next_group(uint64_t groups_done, uint64_t blocks_left) {
    leave_work_out_if_above(work_of_launch());
    if (is_repeat) return 0;
    if (groups_done == 0 || blocks_left <= 1) return 1;
    const double allowed = allowance().for_launch *
                           exp2(-(double)work_before_launch / allowance().to_halve),
                 spent = (double)(sample_work_done - work_before_launch),
                 // Costly blocks in the middle must not use up the share of those after them.
        left = fmax(allowed - spent, allowed * (double)blocks_left / blocks_in_launch / 2),
                 affordable = left * (double)groups_done / (spent + 1);
    hint_at_sampling(spent / (double)groups_done * (double)blocks_left);
    if (affordable >= (double)blocks_left) return 1;
    const bool spares_last = emu_settings.runs_only_sample && spent > 2 * allowance().for_launch;
    const uint64_t group =
        spares_last ? blocks_left : (uint64_t)ceil((double)(blocks_left - 1) / fmax(affordable, 1));
    is_sampled |= group > 1;
    return group;
}

static uint64_t hash_of(const Grid *grid) {
    const EmuLaunch *launch = &grid->launch;
    const unsigned sides[] = {launch->grid.x,  launch->grid.y,  launch->grid.z,
                              launch->block.x, launch->block.y, launch->block.z};
    uint64_t hash = launch->shared_bytes;
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        hash = hash_mix(hash, sides[i]);
    for (unsigned i = 0; i < grid->kernel->parameter_count; i++)
        for (size_t at = 0; at < grid->kernel->parameters[i].bytes; at++)
            hash = hash_mix(hash, ((const unsigned char *)grid->arguments[i])[at]);
    return hash;
}

// A timing loop launches the same grid again and again, and one sample of it is enough.
typedef struct LastSample {
    uint64_t hash; // 0, unless the kernel's last launch was sampled
    double blocks_counted, their_work;
} LastSample;

static LastSample *last_sample_of(const Grid *grid) {
    static Map by_kernel;
    void **slot = map_slot(&by_kernel, (uintptr_t)grid->kernel);
    return *slot = *slot ?: zeroed(1, sizeof(LastSample));
}

// Programs often size their grids by the device. A plain profile keeps the emulator's small one.
static void start(void) {
    card_load();
    if (emu_settings.card || emu_settings.runs_only_sample)
        hardware_take_multiprocessors((unsigned)ceil(card.multiprocessors));
}

static void start_launch(const Grid *grid) {
    if (!grid->run_instrumented) return;
    work_before_launch = sample_work_done;
    blocks_in_launch = (double)grid->block_count;
    is_sampled = false;
    const LastSample *last = last_sample_of(grid);
    is_repeat = emu_settings.runs_only_sample && last->hash == hash_of(grid);
    launch = (__typeof__(launch)){false, is_repeat ? last->blocks_counted : 0,
                                  is_repeat ? last->their_work : 0};
    tally_begin_launch(grid);
    sampling_request(next_group);
}

static void start_block(uint64_t number, uint64_t weight) {
    (void)number;
    tally_weight = weight;
    if (!weight) return;
    work_before_block = sample_work_done;
    sample_work_of_block = 0;
    thinning_begin_block();
    demand_begin_block(weight);
}

static void start_thread(void) {
    current_stack->top->weight = 1;
}

static void start_iteration(void) {
    if (!sample_includes_block() || current_stack->too_deep) return;
    const bool is_over_budget =
        (double)(sample_work_done - work_before_block) > allowance().for_block;
    if (is_over_budget && !launch.leaves_work_out)
        leave_work_out_if_above((double)sample_work_of_block *
                                fmax(blocks_in_launch, SLOWED_BY_COUNTING));
    is_sampled |=
        thinning_begin_iteration(current_stack->top, is_over_budget, launch.leaves_work_out);
}

static void on_signal(SyncPoint *point) {
    (void)point;
    thinning_forbid_skipping();
}

static void end_block(void) {
    if (!sample_includes_block()) return;
    demand_end_block();
    tally_end_block();
    launch.blocks_counted++;
    launch.their_work += (double)sample_work_of_block;
}

static void end_launch(const Grid *grid) {
    if (!grid->run_instrumented) return;
    if (!launch.leaves_work_out) work_run_in_full += work_of_launch();
    if (launch.leaves_work_out && (is_sampled || is_repeat) && !has_left_work_out) {
        has_left_work_out = true;
        tell("only a sample of %s ran, so from here on this program's results are not valid.",
             grid->kernel->name);
    }
    if (is_repeat) {
        tally_repeat_launch();
        return;
    }
    tally_end_launch(is_sampled);
    *last_sample_of(grid) =
        (LastSample){is_sampled ? hash_of(grid) : 0, launch.blocks_counted, launch.their_work};
}

// collect.c comes before this in the order of paths, so its requests are counted by now.
LISTENER(.is_wanted = profile_is_wanted, .program_starting = start,
         .step_starting = tally_begin_step, .grid_starting = start_launch,
         .block_starting = start_block, .thread_starting = start_thread,
         .loop_iteration = start_iteration, .thread_releasing = on_signal,
         .barrier_opened = chains_meet_at_barrier, .block_ended = end_block,
         .grid_ended = end_launch);
