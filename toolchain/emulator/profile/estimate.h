// The model: from what a launch demands of a GPU to how long it takes.
//
// Each part of the GPU needs some time for its share of the work. They all work at once, so the
// slowest decides. docs/profile.md gives the model's accuracy.
#ifndef EMU_ESTIMATE_H
#define EMU_ESTIMATE_H

#include "card.h"

// NVIDIA gives wgmma 989 TFLOP/s on the card where mma reaches 636.
static const double WGMMA_SAVING = 0.35;

// Instructions are counted once for a warp, and flops once for each lane.
typedef enum Quantity {
    INSTRUCTIONS,      // of every kind
    IDLE_INSTRUCTIONS, // the share of them that is lost to idle lanes
    FLOAT_INSTRUCTIONS,
    DOUBLE_INSTRUCTIONS,
    SPECIAL_INSTRUCTIONS,
    INTEGER_INSTRUCTIONS,
    FLOAT_FLOPS,
    DOUBLE_FLOPS,
    TENSOR_FLOPS,
    WGMMA_FLOPS, // those of them that Hopper's faster instruction does
    L1_WAVEFRONTS,
    CONSTANT_LOOKUPS, // those whose address nvcc does not know
    L1_HITS,          // in sectors, as are the next three
    L2_HITS,
    L2_TRAFFIC,
    PARTIAL_STORES, // L2 must merge these, and atomics, with what a sector holds
    MEMORY_BYTES,
    NEEDED_BYTES, // each byte that the kernel asks for, once
    SAME_ADDRESS_ATOMICS,
    DEPENDENT_LOADS,  // in the longest chain of any block
    WAITS_FOR_COPIES, // by cp.async or TMA
    BLOCKS,
    QUANTITIES,
} Quantity;

typedef struct Demand {
    double of[QUANTITIES];
} Demand;

typedef enum Limit {
    BY_MEMORY,
    BY_L2,
    BY_L1,
    BY_CONSTANTS,
    BY_ISSUE,
    BY_DOUBLES,
    BY_SPECIALS,
    BY_TENSOR_CORES,
    BY_ATOMICS,
    BY_BLOCKS,
    BY_LATENCY,
    BY_LAUNCH, // this one adds to the others
    LIMITS,
} Limit;

// The times are in microseconds.
typedef struct Estimate {
    double us, floor_us, limits[LIMITS];
    Demand demand;
} Estimate;

// `share` is how much of the GPU's multiprocessors the launch keeps busy, up to 1.
Estimate estimate_launch(const Demand *demand, double share, double latency_us);

// The time after the launch's own cost.
double estimate_busy_us(const Estimate *estimate);

// In TFLOP/s, by the instruction that the launch uses.
double estimate_tensor_peak(const Demand *demand);

Limit estimate_limit(const Estimate *estimate);
void estimate_add(Estimate *total, const Estimate *more);

// Of the running launch, or the latest.
extern Demand launch_demand;

#endif
