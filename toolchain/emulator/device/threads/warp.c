#include "warp.h"

#include "events/finding.h"

static LaneCall *calls_of(unsigned warp) {
    return &emu_block->lane_calls[(size_t)warp * WARP_SIZE];
}

static Thread *thread_at(unsigned warp, unsigned lane) {
    return &emu_block->threads[warp * WARP_SIZE + lane];
}

static void begin_diagnosis(unsigned warp, unsigned lane) {
    finding_begin_in(FATAL, "warp operation cannot complete", at_site(calls_of(warp)[lane].site),
                     thread_at(warp, lane)->index);
}

static _Noreturn void end_diagnosis(void) {
    finding_end_fatal(
        "The mask must name exactly the lanes that make this call. Move the call out of "
        "the branch, or get the mask from __ballot_sync before the branch.");
}

static int64_t shuffled_value(unsigned warp, unsigned lane, unsigned group) {
    const LaneCall *call = &calls_of(warp)[lane];
    const unsigned source = call->source_lane;
    if (group >> source & 1) return calls_of(warp)[source].value;

    const bool named = call->mask >> source & 1,
               exists = warp * WARP_SIZE + source < emu_block->size;
    if (named && exists && thread_at(warp, source)->state == THREAD_REACHED_END) {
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

static unsigned lanes_holding(const LaneCall *lane_calls, unsigned group, int64_t value) {
    unsigned holding = 0;
    FOR_EACH_LANE (lane, group)
        holding |= (unsigned)(lane_calls[lane].value == value) << lane;
    return holding;
}

static int64_t result_for(unsigned warp, unsigned own_lane, unsigned group) {
    const LaneCall *lane_calls = calls_of(warp), *own = &lane_calls[own_lane];
    switch (own->operation) {
    case EMU_SYNC_WARP:
    case EMU_ACTIVE_MASK: return group;
    case EMU_SHUFFLE: return shuffled_value(warp, own_lane, group);
    case EMU_BALLOT: return group & ~lanes_holding(lane_calls, group, 0);
    case EMU_MATCH_ANY: return lanes_holding(lane_calls, group, own->value);
    case EMU_MATCH_ALL: return lanes_holding(lane_calls, group, own->value) == group;
    default: break;
    }
    int64_t total = lane_calls[__builtin_ctz(group)].value;
    FOR_EACH_LANE (lane, group & (group - 1))
        total = combine(own->operation, total, lane_calls[lane].value);
    return total;
}

static void complete(unsigned warp, unsigned group) {
    LaneCall *lane_calls = calls_of(warp);
    const EmuWarpOperation operation = lane_calls[__builtin_ctz(group)].operation;
    const bool each_its_own = operation == EMU_SHUFFLE || operation == EMU_MATCH_ANY;
    const int64_t common = each_its_own ? 0 : result_for(warp, __builtin_ctz(group), group);
    FOR_EACH_LANE (lane, group) {
        lane_calls[lane].result = each_its_own ? result_for(warp, lane, group) : common;
        block_wake(thread_at(warp, lane));
    }
    emu_block->warps[warp].waiting &= ~group;
    emu_block->spinning.unchanged = 0;
    ANNOUNCE_IN(emu_block, warp_operation_completed, warp, group, operation);
}

// The lanes that this call still waits for. Those that have finished do not count.
static unsigned missing_lanes(unsigned warp, const LaneCall *call) {
    const Warp *state = &emu_block->warps[warp];
    unsigned missing = call->mask & state->live & ~state->waiting;
    if (missing) return missing;
    FOR_EACH_LANE (lane, call->mask & state->live) {
        const LaneCall *other = &calls_of(warp)[lane];
        if (other->operation != call->operation || other->mask != call->mask) missing |= 1u << lane;
    }
    return missing;
}

static void complete_if_all_arrived(unsigned warp, unsigned lane) {
    const LaneCall *call = &calls_of(warp)[lane];
    const Warp *state = &emu_block->warps[warp];
    if (state->waiting >> lane & 1 && call->operation != EMU_ACTIVE_MASK &&
        !missing_lanes(warp, call))
        complete(warp, call->mask & state->live);
}

const LaneCall *warp_arrive(Thread *thread, LaneCall made) {
    const unsigned warp = thread->number / WARP_SIZE, lane = thread->number % WARP_SIZE,
                   mask = made.mask;
    LaneCall *call = &calls_of(warp)[lane];
    *call = made;
    thread->state = THREAD_AT_WARP_OPERATION;
    if (!(mask >> lane & 1)) {
        begin_diagnosis(warp, lane);
        finding_say("This is lane %u, which its own mask 0x%08x leaves out.", lane, mask);
        end_diagnosis();
    }
    emu_block->warps[warp].waiting |= 1u << lane;
    ANNOUNCE_IN(emu_block, warp_operation_reached);
    complete_if_all_arrived(warp, lane);
    return call;
}

void warp_thread_finished(void) {
    const unsigned number = emu_block->thread->number, warp = number / WARP_SIZE;
    emu_block->warps[warp].live &= ~(1u << number % WARP_SIZE);
    FOR_EACH_LANE (lane, emu_block->warps[warp].waiting)
        complete_if_all_arrived(warp, lane);
}

// __activemask waits until nothing else can run, then names the lanes that got to the same line.
static bool answer_active_mask(unsigned warp) {
    const LaneCall *lane_calls = calls_of(warp), *first = NULL;
    unsigned group = 0;
    FOR_EACH_LANE (lane, emu_block->warps[warp].waiting) {
        if (lane_calls[lane].operation != EMU_ACTIVE_MASK) continue;
        if (!first) first = &lane_calls[lane];
        if (block_same_site(first->site, lane_calls[lane].site)) group |= 1u << lane;
    }
    if (group) complete(warp, group);
    return group != 0;
}

bool warp_answer_active_masks(void) {
    for (unsigned warp = 0; warp * WARP_SIZE < emu_block->size; warp++)
        if (answer_active_mask(warp)) return true;
    return false;
}

void warp_resolve_standstill(void) {
    if (warp_answer_active_masks()) return;

    // A barrier alone cannot stall a block, so some warp has a lane that waits.
    unsigned warp = 0;
    while (!emu_block->warps[warp].waiting)
        warp++;
    const unsigned stuck = __builtin_ctz(emu_block->warps[warp].waiting);
    const LaneCall *lane_calls = calls_of(warp);
    const unsigned lane = __builtin_ctz(missing_lanes(warp, &lane_calls[stuck]));
    const bool at_barrier = thread_at(warp, lane)->state == THREAD_AT_BARRIER;
    begin_diagnosis(warp, stuck);
    finding_say(
        "Its mask 0x%08x names lane %u, but that lane waits at %s, at %s.", lane_calls[stuck].mask,
        lane, at_barrier ? "a barrier" : "another operation or mask",
        place_text(at_site(at_barrier ? emu_block->barrier.site : lane_calls[lane].site)).text);
    end_diagnosis();
}
