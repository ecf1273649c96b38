#include "chains.h"

#include <math.h>
#include <string.h>

// These were fitted, in cycles. The second is from one block's end to the start of the next.
enum { L1_LATENCY = 35, BLOCK_TURNOVER = 300 };

// A load that is new to the block takes a time that is known only at the end of the launch.
typedef struct Chain {
    double cycles, new_loads, loads;
} Chain;

static struct {
    Chain chain;
    Level level; // of the round so far
    bool is_in_round, has_gathered;
} warps[MAX_BLOCK_THREADS / WARP_SIZE];
static Chain block, longest_block, all_blocks;

static double microseconds(Chain chain, Origins from) {
    const double latency_ns = from.memory * card.memory_latency_ns +
                              from.l1 * L1_LATENCY * 1e3 / card.clock_mhz +
                              (1 - from.memory - from.l1) * card.l2_latency_ns;
    return chain.cycles / card.clock_mhz + chain.new_loads * latency_ns / 1e3;
}

static Chain longer(Chain a, Chain b) {
    const Origins slowest = {.memory = 1};
    return microseconds(a, slowest) >= microseconds(b, slowest) ? a : b;
}

static void extend(Chain *chain, Chain by, double weight) {
    chain->cycles += weight * by.cycles;
    chain->new_loads += weight * by.new_loads;
    chain->loads += weight * by.loads;
}

static Chain wait_for(Level level) {
    const double l2_cycles = card.l2_latency_ns * card.clock_mhz / 1e3;
    return level == NEW_TO_BLOCK ? (Chain){0, 1, 1}
                                 : (Chain){level == IN_L2 ? l2_cycles : L1_LATENCY, 0, 1};
}

void chains_begin_launch(void) {
    longest_block = all_blocks = (Chain){0};
}

void chains_add_cycles(unsigned warp, double cycles) {
    warps[warp].chain.cycles += cycles;
}

void chains_add_load(unsigned warp, Served served, bool starts_round, double weight) {
    __typeof__(*warps) *own = &warps[warp];
    // Scattered addresses have come from an earlier load.
    const bool gathers = served.is_scattered && !own->has_gathered;
    if (starts_round || gathers || !own->is_in_round) {
        own->is_in_round = true;
        own->has_gathered = served.is_scattered;
    } else if (served.level > own->level) {
        extend(&own->chain, wait_for(own->level), -weight);
    } else {
        return;
    }
    own->level = served.level;
    extend(&own->chain, wait_for(own->level), weight);
}

void chains_meet_at_barrier(void) {
    Chain longest = {0};
    for (size_t warp = 0; warp < COUNT_OF(warps); warp++)
        longest = longer(longest, warps[warp].chain);
    extend(&block, longest, 1);
    memset(warps, 0, sizeof warps);
}

void chains_end_block(double weight) {
    chains_meet_at_barrier();
    block.cycles += BLOCK_TURNOVER;
    longest_block = longer(longest_block, block);
    extend(&all_blocks, block, weight);
    block = (Chain){0};
}

double chains_end_launch(double blocks, double resident, Origins from) {
    launch_demand.of[DEPENDENT_LOADS] = longest_block.loads;
    // Blocks of one wave that share new data all wait for memory together.
    const double waves = ceil(blocks / resident);
    from.memory = fmax(from.memory, 1 / waves);
    from.l1 = fmin(from.l1, 1 - from.memory);
    return fmax(microseconds(longest_block, from), microseconds(all_blocks, from) / blocks * waves);
}
