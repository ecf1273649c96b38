#include "demand.h"

#include <emu/arithmetic.h>
#include <math.h>

#include "atomics.h"
#include "chains.h"
#include "runtime/register_counts.h"

// These were fitted. How many of the source's index instructions are left, by EmuUnrolling,
static const double INDICES_LEFT[] = {0.9, 0.4, 0};
// and how many of a warp's instructions do not depend on each other, and so can overlap:
static const double AT_ONCE[] = {1.5, 1.5, 4};
// The instructions that a GPU needs to start a warp, and for each kind of request:
static const double TO_START = 9, FOR_GLOBAL = 1.7, FOR_SHARED = 1.1, FOR_BRANCH = 1;
// The cycles until a result is ready:
enum { ARITHMETIC_LATENCY = 4, SPECIAL_LATENCY = 18, SHARED_LATENCY = 28, BARRIER_LATENCY = 30 };
// Shared memory has no atomic for reals, so each is a loop of compare and swap.
enum { REAL_ATOMIC_WAVEFRONTS = 4 };
enum { TENSOR_CORES = 4, FLOPS_OF_MMA = 2 * 16 * 8 * 16 };

// A thread has about this many registers besides its arrays. A longer array is left in memory.
enum { USUAL_REGISTERS = 32, MOST_REGISTERS = 255, LONGEST_IN_REGISTERS = 1024 };

static const Grid *running;
static double blocks, warps_in_block, block_weight;
static uint64_t blocks_begun;
static size_t most_local_bytes;

static size_t shared_bytes(void) {
    return running->kernel->static_shared_bytes + running->launch.shared_bytes;
}

// Without nvcc's count of the registers, the local arrays are the best guide.
static double blocks_on_each(void) {
    const unsigned threads = (unsigned)volume(running->launch.block),
                   guess = LESSER(USUAL_REGISTERS + most_local_bytes / 4, MOST_REGISTERS);
    const Residency residency =
        card_residency(threads, shared_bytes(), register_count(running->kernel) ?: guess);
    return fmin(GREATER(residency.blocks, 1), ceil(blocks / card.multiprocessors));
}

void demand_begin_launch(const Grid *grid) {
    running = grid;
    blocks = (double)grid->block_count;
    warps_in_block = ceil((double)volume(grid->launch.block) / WARP_SIZE);
    most_local_bytes = 0;
    launch_demand = (Demand){0};
    caches_begin_launch(fmin(blocks, card.multiprocessors), blocks_on_each() * warps_in_block,
                        blocks_on_each() * (double)shared_bytes());
    chains_begin_launch();
}

void demand_begin_block(uint64_t weight) {
    block_weight = (double)weight;
    blocks_begun++;
    caches_begin_block();
}

void demand_end_block(void) {
    chains_end_block(block_weight);
}

static double weight_in_block(const Circumstances *how) {
    return (double)how->weight / block_weight;
}

// nvcc adds up a warp's integers first, if they all go to one address.
static Request as_issued(const Request *request, const Circumstances *how) {
    Request issued = *request;
    if (!how->is_on_reals && request_lanes_near(request, request->lanes, 1) == request->lanes)
        issued.lanes &= -issued.lanes;
    return issued;
}

static void add_atomic(Counts *counts, const Request *request, const Circumstances *how) {
    const Request issued = as_issued(request, how);
    const double weight = (double)how->weight;
    if (how->region->kind == EMU_SHARED) {
        unsigned turns = request_wavefronts(&issued);
        for (unsigned left = issued.lanes, same; left; left &= ~same) {
            same = request_lanes_near(&issued, left, 1);
            turns = GREATER(turns, (unsigned)__builtin_popcount(same));
        }
        turns *= how->is_on_reals ? REAL_ATOMIC_WAVEFRONTS : 1;
        counts->of[L1_COST] += how->weight * turns;
        chains_add_cycles(how->warp, weight_in_block(how) * turns * ARITHMETIC_LATENCY);
        return;
    }
    counts->of[L1_COST] +=
        how->weight * caches_serve(&issued, how->region, how->warp, weight).wavefronts;
    for (unsigned left = issued.lanes; left;
         left &= ~request_lanes_near(&issued, left, SECTOR_BYTES))
        launch_demand.of[PARTIAL_STORES] += weight;
    atomics_add(&issued, weight, blocks_begun, block_weight);
}

// A constant at a known address is part of its instruction. Others are looked up one at a time.
static void add_constant(Counts *counts, const Request *request, const Circumstances *how) {
    unsigned addresses = 0;
    for (unsigned left = request->lanes; left; left &= ~request_lanes_near(request, left, 1))
        addresses++;
    if (addresses > 1 || how->unrolling != EMU_UNROLLED)
        counts->of[CONSTANT_COST] += how->weight * addresses;
}

void demand_add_access(Counts *counts, const Request *request, const Circumstances *how) {
    if (request->kind == ATOMIC_REQUESTS) add_atomic(counts, request, how);
    if (request->kind == SHARED_LOADS && how->starts_round)
        chains_add_cycles(how->warp, weight_in_block(how) * SHARED_LATENCY);
    if (request->kind == CONSTANT_REQUESTS) add_constant(counts, request, how);
    if (request->kind >= SHARED_LOADS) return;
    const Served served = caches_serve(request, how->region, how->warp, (double)how->weight);
    counts->of[L1_COST] += how->weight * served.wavefronts;
    counts->of[L2_COST] += how->weight * served.l2_traffic;
    chains_add_cycles(how->warp, weight_in_block(how) * (ARITHMETIC_LATENCY + served.wavefronts));
    if (request->kind == GLOBAL_LOADS && !how->is_async)
        chains_add_load(how->warp, served, how->starts_round, weight_in_block(how));
}

void demand_add_span(const Region *region, uintptr_t address, size_t bytes, bool is_store,
                     const Circumstances *how) {
    for (const uintptr_t end = address + bytes; region->kind != EMU_SHARED && address < end;) {
        Request request = {.kind = is_store ? GLOBAL_STORES : GLOBAL_LOADS,
                           .bytes = (unsigned)LESSER(bytes, SECTOR_BYTES)};
        for (unsigned lane = 0; lane < WARP_SIZE && address < end;
             lane++, address += SECTOR_BYTES) {
            request.lanes |= 1u << lane;
            request.values[lane] = address;
        }
        const double weight = (double)how->weight;
        launch_demand.of[L2_TRAFFIC] +=
            weight * caches_serve(&request, region, how->warp, weight).l2_traffic;
    }
}

void demand_add_arithmetic(uint64_t counts, unsigned lanes, const Circumstances *how) {
    double kinds[EMU_ARITHMETIC_KINDS], *of = launch_demand.of;
    for (int kind = 0; kind < EMU_ARITHMETIC_KINDS; kind++, counts >>= EMU_ARITHMETIC_BITS)
        kinds[kind] = (double)(how->weight * (counts & EMU_MOST_ARITHMETIC));
    const double floats = kinds[EMU_FLOAT_INSTRUCTIONS], doubles = kinds[EMU_DOUBLE_INSTRUCTIONS],
                 specials = kinds[EMU_SPECIAL_INSTRUCTIONS],
                 integers = kinds[EMU_INTEGER_INSTRUCTIONS] +
                            kinds[EMU_INDEX_INSTRUCTIONS] * INDICES_LEFT[how->unrolling],
                 all = floats + doubles + specials + integers;
    of[FLOAT_INSTRUCTIONS] += floats;
    of[DOUBLE_INSTRUCTIONS] += doubles;
    of[SPECIAL_INSTRUCTIONS] += specials;
    of[INTEGER_INSTRUCTIONS] += integers;
    of[INSTRUCTIONS] += all;
    of[IDLE_INSTRUCTIONS] += all * (WARP_SIZE - lanes) / WARP_SIZE;
    of[FLOAT_FLOPS] += lanes * floats;
    of[DOUBLE_FLOPS] += lanes * doubles;
    of[doubles > floats ? DOUBLE_FLOPS : FLOAT_FLOPS] += lanes * kinds[EMU_FUSED_INSTRUCTIONS];
    chains_add_cycles(how->warp, (all * ARITHMETIC_LATENCY + specials * SPECIAL_LATENCY) /
                                     AT_ONCE[how->unrolling] / block_weight);
}

void demand_add_shuffle(const Circumstances *how) {
    launch_demand.of[INSTRUCTIONS] += (double)how->weight;
    launch_demand.of[L1_WAVEFRONTS] += (double)how->weight;
    chains_add_cycles(how->warp, weight_in_block(how) * SHARED_LATENCY);
}

// A warp's products take turns on one tensor core.
void demand_add_products(double flops, bool is_wgmma, const Circumstances *how) {
    const double flops_a_cycle =
        card.tensor_tflops * 1e6 / card.clock_mhz / card.multiprocessors / TENSOR_CORES;
    launch_demand.of[TENSOR_FLOPS] += (double)how->weight * flops;
    launch_demand.of[is_wgmma ? WGMMA_FLOPS : INSTRUCTIONS] +=
        (double)how->weight * flops / (is_wgmma ? 1 : FLOPS_OF_MMA);
    chains_add_cycles(how->warp, weight_in_block(how) * flops / flops_a_cycle *
                                     (is_wgmma ? 1 - WGMMA_SAVING : 1));
}

// The batches that are under way share one wait for memory.
void demand_add_wait_for_copies(size_t batches_left, const Circumstances *how) {
    launch_demand.of[WAITS_FOR_COPIES] += (double)how->weight;
    chains_add_load(how->warp, (Served){.level = NEW_TO_BLOCK}, true,
                    weight_in_block(how) / (double)(batches_left + 2));
}

void demand_note_locals(const EmuLocal *local) {
    size_t bytes = 0;
    for (; local; local = local->outer)
        bytes += local->bytes <= LONGEST_IN_REGISTERS ? local->bytes : 0;
    most_local_bytes = GREATER(most_local_bytes, bytes);
}

Estimate demand_end_launch(const Counts *counts) {
    double *of = launch_demand.of, count[COUNTERS];
    for (Counter counter = 0; counter < COUNTERS; counter++)
        count[counter] = (double)counts->of[counter];
    const double resident_blocks = blocks_on_each() * card.multiprocessors;
    const double barriers = count[BARRIERS] * warps_in_block;
    of[BLOCKS] = blocks;
    of[INSTRUCTIONS] +=
        TO_START * blocks * warps_in_block + barriers + FOR_BRANCH * count[BRANCH_COST] +
        FOR_GLOBAL * (count[GLOBAL_LOADS] + count[GLOBAL_STORES] + count[ATOMIC_REQUESTS]) +
        FOR_SHARED * (count[SHARED_LOADS] + count[SHARED_STORES]) + count[CONSTANT_COST];
    of[CONSTANT_LOOKUPS] = count[CONSTANT_COST];
    of[L1_WAVEFRONTS] += count[L1_COST] + count[SHARED_LOADS + PIECES] +
                         count[SHARED_STORES + PIECES] + 2 * count[TEXTURE_REQUESTS] + barriers / 2;
    of[L2_TRAFFIC] += count[L2_COST];
    of[PARTIAL_STORES] += (double)counts_waste(counts, GLOBAL_STORES);
    of[SAME_ADDRESS_ATOMICS] = atomics_end_launch();
    const Origins origins = caches_end_launch();
    of[L2_TRAFFIC] = fmax(of[L2_TRAFFIC], 0);
    const double at_barriers = count[BARRIERS] / blocks * ceil(blocks / resident_blocks) *
                               BARRIER_LATENCY / card.clock_mhz;
    return estimate_launch(&launch_demand,
                           blocks / ceil(blocks / card.multiprocessors) / card.multiprocessors,
                           chains_end_launch(blocks, resident_blocks, origins) + at_barriers);
}
