#include "warp.h"

#include "events/finding.h"

static Thread *thread_at(unsigned warp, unsigned lane) {
    return &emu_block->threads[warp * WARP_SIZE + lane];
}

// Where this lane waits.
static const EmuStop *stop_of(unsigned warp, unsigned lane) {
    const WarpCall *call = emu_block->warps[warp].calls;
    while (!(call->lanes >> lane & 1))
        call++;
    return &call->stop;
}

static void begin_diagnosis(unsigned warp, unsigned lane) {
    finding_begin_in(FATAL, "warp operation cannot complete", at_site(stop_of(warp, lane)->site),
                     thread_at(warp, lane)->index);
}

static _Noreturn void end_diagnosis(void) {
    finding_end_fatal(
        "The mask must name exactly the lanes that make this call. Move the call out of "
        "the branch, or get the mask from __ballot_sync before the branch.");
}

// For a shuffle whose source lane takes no part in it.
static int64_t value_from_outside(unsigned warp, unsigned lane) {
    const EmuStop *call = stop_of(warp, lane);
    const unsigned source = thread_at(warp, lane)->source_lane;
    const bool named = call->mask >> source & 1,
               exists = warp * WARP_SIZE + source < emu_block->size;
    if (named && exists && emu_block->warps[warp].reached_end >> source & 1) {
        begin_diagnosis(warp, lane);
        finding_say("It reads from lane %u, which its mask 0x%08x names, but that lane went past "
                    "the call to the end of the kernel.",
                    source, call->mask);
        end_diagnosis();
    }
    ANNOUNCE_IN(emu_block, undefined_shuffle, call->site, thread_at(warp, lane)->index, source,
                !exists ? "is past the end of the block"
                : named ? "has returned"
                        : "is not in the mask");
    return emu_block->is_replay ? emu_block->undefined_value(call->site) : 0; // undefined in CUDA
}

static int64_t combine(EmuWarpOperation operation, int64_t a, int64_t b) {
    switch (operation) {
    case EMU_REDUCE_MIN: return a < b ? a : b;
    case EMU_REDUCE_MAX: return a > b ? a : b;
    case EMU_REDUCE_AND: return a & b;
    case EMU_REDUCE_OR: return a | b;
    case EMU_REDUCE_XOR: return a ^ b;
    default: return a + b;
    }
}

static unsigned lanes_holding(const Thread *lanes, unsigned group, int64_t value) {
    unsigned holding = 0;
    FOR_EACH_LANE (lane, group)
        holding |= (unsigned)(lanes[lane].value == value) << lane;
    return holding;
}

// Of an operation that gives every lane the same.
static int64_t common_result(const Thread *lanes, unsigned group, EmuWarpOperation operation) {
    int64_t total = lanes[__builtin_ctz(group)].value;
    switch (operation) {
    case EMU_SYNC_WARP:
    case EMU_ACTIVE_MASK: return group;
    case EMU_BALLOT: return group & ~lanes_holding(lanes, group, 0);
    case EMU_MATCH_ALL: return lanes_holding(lanes, group, total) == group;
    default: break;
    }
    FOR_EACH_LANE (lane, group & (group - 1))
        total = combine(operation, total, lanes[lane].value);
    return total;
}

// The usual case, which needs no test for each lane.
static void shuffle_whole_warp(Thread *lanes) {
    int64_t given[WARP_SIZE];
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        given[lane] = lanes[lane].value;
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        lanes[lane].value = given[lanes[lane].source_lane];
}

static void exchange_values(unsigned warp, unsigned group, EmuWarpOperation operation) {
    Thread *lanes = thread_at(warp, 0);
    int64_t results[WARP_SIZE];
    if (operation == EMU_SHUFFLE) {
        FOR_EACH_LANE (lane, group) {
            const unsigned source = lanes[lane].source_lane;
            results[lane] =
                group >> source & 1 ? lanes[source].value : value_from_outside(warp, lane);
        }
    } else if (operation == EMU_MATCH_ANY) {
        FOR_EACH_LANE (lane, group)
            results[lane] = lanes_holding(lanes, group, lanes[lane].value);
    } else {
        const int64_t common = common_result(lanes, group, operation);
        FOR_EACH_LANE (lane, group)
            results[lane] = common;
    }
    FOR_EACH_LANE (lane, group)
        lanes[lane].value = results[lane];
}

static _Noreturn void diagnose_missing_lane(unsigned warp, unsigned stuck, unsigned missing);

static void run_collective(unsigned warp, unsigned group) {
    const unsigned first = __builtin_ctz(group);
    Collective *lanes[WARP_SIZE] = {0};
    FOR_EACH_LANE (lane, group)
        lanes[lane] = (Collective *)(intptr_t)thread_at(warp, lane)->value;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        if (lanes[lane] ? lanes[lane]->run != lanes[first]->run : lanes[first]->needs_every_lane)
            diagnose_missing_lane(warp, first, lane);
    if (lanes[first]->run) lanes[first]->run(lanes, group);
}

static void wake(unsigned warp, unsigned group) {
    for (uint64_t rest = group; rest;) {
        const unsigned first = __builtin_ctzll(rest), count = __builtin_ctzll(~(rest >> first));
        queue_add(&emu_block->ready, row_of(warp * WARP_SIZE + first, count));
        rest = rest >> (first + count) << (first + count);
    }
}

static void complete(unsigned warp, unsigned group, EmuWarpOperation operation) {
    Warp *state = &emu_block->warps[warp];
    if (operation == EMU_SHUFFLE && group == ~0u)
        shuffle_whole_warp(thread_at(warp, 0));
    else if (operation == EMU_COLLECTIVE)
        run_collective(warp, group);
    else
        exchange_values(warp, group, operation);
    wake(warp, group);
    unsigned kept = 0;
    for (unsigned i = 0; i < state->call_count; i++)
        if (state->calls[i].lanes &= ~group) state->calls[kept++] = state->calls[i];
    state->call_count = kept;
    state->waiting &= ~group;
    emu_block->spinning.unchanged = 0;
    ANNOUNCE_IN(emu_block, warp_operation_completed, warp, group, operation);
}

static bool is_same_operation(const EmuStop *a, const EmuStop *b) {
    return a->kind == b->kind && a->mask == b->mask;
}

// The lanes that this call still waits for. Those that have finished do not count.
static unsigned missing_lanes(unsigned warp, const EmuStop *stop) {
    const Warp *state = &emu_block->warps[warp];
    unsigned missing = stop->mask & state->live & ~state->waiting;
    if (missing) return missing;
    for (const WarpCall *other = state->calls; other < state->calls + state->call_count; other++)
        if (!is_same_operation(&other->stop, stop)) missing |= other->lanes & stop->mask;
    return missing;
}

static void complete_if_all_arrived(unsigned warp, const EmuStop *stop) {
    if (stop->kind != EMU_ACTIVE_MASK && !missing_lanes(warp, stop))
        complete(warp, stop->mask & emu_block->warps[warp].live, stop->kind);
}

void warp_arrive(Row threads, EmuStop stop) {
    const unsigned warp = threads.first / WARP_SIZE, lanes = row_lanes(threads, warp);
    Warp *state = &emu_block->warps[warp];
    WarpCall *last = state->call_count ? &state->calls[state->call_count - 1] : NULL;
    if (last && is_same_operation(&last->stop, &stop) &&
        block_same_site(last->stop.site, stop.site))
        last->lanes |= lanes;
    else
        state->calls[state->call_count++] = (WarpCall){stop, lanes};
    FOR_EACH_LANE (lane, lanes & ~stop.mask) {
        begin_diagnosis(warp, lane);
        finding_say("This is lane %u, which its own mask 0x%08x leaves out.", lane, stop.mask);
        end_diagnosis();
    }
    state->waiting |= lanes;
    ANNOUNCE_IN(emu_block, warp_operation_reached, stop.kind);
    complete_if_all_arrived(warp, &stop);
}

void warp_threads_finished(Row threads, bool reached_end) {
    for (unsigned warp = threads.first / WARP_SIZE; warp * WARP_SIZE < threads.end; warp++) {
        Warp *state = &emu_block->warps[warp];
        state->live &= ~row_lanes(threads, warp);
        if (reached_end) state->reached_end |= row_lanes(threads, warp);
        FOR_EACH_LANE (lane, state->waiting)
            if (state->waiting >> lane & 1) complete_if_all_arrived(warp, stop_of(warp, lane));
    }
}

// __activemask waits until nothing else can run, then names the lanes that got to the same line.
static bool answer_active_mask(unsigned warp) {
    const EmuStop *first = NULL;
    unsigned group = 0;
    FOR_EACH_LANE (lane, emu_block->warps[warp].waiting) {
        const EmuStop *stop = stop_of(warp, lane);
        if (stop->kind != EMU_ACTIVE_MASK) continue;
        if (!first) first = stop;
        if (block_same_site(first->site, stop->site)) group |= 1u << lane;
    }
    if (group) complete(warp, group, EMU_ACTIVE_MASK);
    return group != 0;
}

bool warp_answer_active_masks(void) {
    for (unsigned warp = 0; warp * WARP_SIZE < emu_block->size; warp++)
        if (answer_active_mask(warp)) return true;
    return false;
}

// Completes "that lane ...".
static Phrase whereabouts(unsigned warp, unsigned lane) {
    const Block *block = emu_block;
    const unsigned thread = warp * WARP_SIZE + lane;
    if (thread >= block->size) return phrase("is past the end of the block");
    if (!(block->warps[warp].live >> lane & 1)) return phrase("has ended");
    if (block->warps[warp].waiting >> lane & 1)
        return phrase("waits at another operation or mask, at %s",
                      place_text(at_site(stop_of(warp, lane)->site)).text);
    const bool is_at_barrier = queue_holds(&block->at_barrier, thread);
    return phrase(
        "waits at a barrier, at %s",
        place_text(at_site(is_at_barrier ? block->barrier.site : block->sleeps[thread].site)).text);
}

Phrase warp_whereabouts(unsigned thread) {
    return whereabouts(thread / WARP_SIZE, thread % WARP_SIZE);
}

static _Noreturn void diagnose_missing_lane(unsigned warp, unsigned stuck, unsigned missing) {
    begin_diagnosis(warp, stuck);
    if (stop_of(warp, stuck)->kind != EMU_COLLECTIVE) {
        finding_say("Its mask 0x%08x names lane %u, but that lane %s.", stop_of(warp, stuck)->mask,
                    missing, whereabouts(warp, missing).text);
        end_diagnosis();
    }
    finding_say("The whole warp must run this instruction together, but lane %u %s.", missing,
                whereabouts(warp, missing).text);
    finding_end_fatal(warp * WARP_SIZE + missing >= emu_block->size
                          ? "Give the block a multiple of 32 threads."
                          : "Move it out of the branch, or the loop, that only some lanes take.");
}

static void diagnose_first_stuck(bool only_collectives) {
    for (unsigned warp = 0; warp * WARP_SIZE < emu_block->size; warp++)
        FOR_EACH_LANE (lane, emu_block->warps[warp].waiting)
            if (!only_collectives || stop_of(warp, lane)->kind == EMU_COLLECTIVE)
                diagnose_missing_lane(warp, lane,
                                      __builtin_ctz(missing_lanes(warp, stop_of(warp, lane))));
}

void warp_diagnose_stuck_collective(void) {
    diagnose_first_stuck(true);
}

// A barrier alone cannot stall a block, so some warp has a lane that waits.
void warp_diagnose_standstill(void) {
    diagnose_first_stuck(false);
    __builtin_unreachable();
}
