#include "estimate.h"

#include <math.h>

#include "reports/counts.h"

// Limits that are close get in each other's way. They add up in a power, which was fitted. They do
// so less in a kernel whose copies run in the background.
static const double OVERLAP_POWER = 2.3, OVERLAP_POWER_WITH_COPIES = 3;

// Even the busiest kernels start an instruction in only this share of the cycles.
static const double BUSIEST = 0.9;

// A multiprocessor starts four instructions in a cycle, of which two may be on integers.
enum { ISSUED_A_CYCLE = 4, INTEGERS_A_CYCLE = 2, CYCLES_A_CONSTANT = 2 };

Demand launch_demand;

static double for_flops(double flops, double tflops) {
    return flops / tflops / 1e6;
}

static double for_tensor_cores(const double *of) {
    return for_flops(of[TENSOR_FLOPS] - WGMMA_SAVING * of[WGMMA_FLOPS], card.tensor_tflops);
}

double estimate_tensor_peak(const Demand *demand) {
    return card.tensor_tflops / (demand->of[WGMMA_FLOPS] > 0 ? 1 - WGMMA_SAVING : 1);
}

static double floor_of(const double *of) {
    const double arithmetic = fmax(for_flops(of[FLOAT_FLOPS], card.float_tflops),
                                   for_flops(of[DOUBLE_FLOPS], card.double_tflops));
    return card.launch_us +
           fmax(of[NEEDED_BYTES] / card.memory_gbs / 1e3, fmax(arithmetic, for_tensor_cores(of)));
}

Estimate estimate_launch(const Demand *demand, double share, double latency_us) {
    const double *of = demand->of, cycles_a_us = card.clock_mhz * card.multiprocessors * share;
    const double issue_cycles =
        fmax(of[INSTRUCTIONS] / ISSUED_A_CYCLE, of[INTEGER_INSTRUCTIONS] / INTEGERS_A_CYCLE);
    const double floats = for_flops(2 * WARP_SIZE * of[FLOAT_INSTRUCTIONS], card.float_tflops);
    Estimate estimate = {
        .demand = *demand,
        .floor_us = floor_of(of),
        .limits = {
            [BY_MEMORY] = of[MEMORY_BYTES] / card.memory_gbs / 1e3,
            [BY_L2] = (of[L2_TRAFFIC] * SECTOR_BYTES / card.l2_gbs / share +
                       of[PARTIAL_STORES] * card.spread_atomic_ns) /
                      1e3,
            [BY_L1] = of[L1_WAVEFRONTS] / cycles_a_us,
            [BY_CONSTANTS] = CYCLES_A_CONSTANT * of[CONSTANT_LOOKUPS] / cycles_a_us,
            [BY_ISSUE] = fmax(issue_cycles / BUSIEST / cycles_a_us, floats / share),
            [BY_DOUBLES] =
                for_flops(2 * WARP_SIZE * of[DOUBLE_INSTRUCTIONS], card.double_tflops) / share,
            [BY_SPECIALS] =
                for_flops(WARP_SIZE * of[SPECIAL_INSTRUCTIONS], card.special_tops) / share,
            [BY_TENSOR_CORES] = for_tensor_cores(of) / share,
            [BY_ATOMICS] = of[SAME_ADDRESS_ATOMICS] * card.same_atomic_ns / 1e3,
            [BY_BLOCKS] = of[BLOCKS] * card.block_ns / 1e3,
            [BY_LATENCY] = latency_us,
            [BY_LAUNCH] = card.launch_us,
        }};
    estimate.us = card.launch_us + estimate_busy_us(&estimate);
    estimate.floor_us = fmin(estimate.floor_us, estimate.us);
    return estimate;
}

double estimate_busy_us(const Estimate *estimate) {
    const double power =
        estimate->demand.of[WAITS_FOR_COPIES] > 0 ? OVERLAP_POWER_WITH_COPIES : OVERLAP_POWER;
    double sum = 0;
    for (Limit limit = 0; limit < BY_LAUNCH; limit++)
        sum += pow(estimate->limits[limit], power);
    return pow(sum, 1 / power);
}

Limit estimate_limit(const Estimate *estimate) {
    Limit slowest = 0;
    for (Limit limit = 0; limit < LIMITS; limit++)
        if (estimate->limits[limit] > estimate->limits[slowest]) slowest = limit;
    return slowest;
}

void estimate_add(Estimate *total, const Estimate *more) {
    total->us += more->us;
    total->floor_us += more->floor_us;
    for (Limit limit = 0; limit < LIMITS; limit++)
        total->limits[limit] += more->limits[limit];
    for (Quantity quantity = 0; quantity < QUANTITIES; quantity++)
        total->demand.of[quantity] += more->demand.of[quantity];
}
