#include "warp.h"

#include "block.h"
#include "diagnosis.h"
#include "races.h"

#define FOR_EACH_LANE(lane, mask)                                                                  \
    for (unsigned rest_ = (mask), lane; rest_ && ((lane) = __builtin_ctz(rest_), true);            \
         rest_ &= rest_ - 1)

static Thread *lanes_of(unsigned warp) {
    return &emu_block->threads[(size_t)warp * WARP_SIZE];
}

static void begin_diagnosis(const Thread *thread) {
    diagnosis_begin("warp operation cannot complete", diagnosis_site(thread->site).text,
                    thread->index);
}

static _Noreturn void end_diagnosis(void) {
    diagnosis_end("The mask must name exactly the lanes that make this call. Move the call out of "
                  "the branch, or get the mask from __ballot_sync before the branch.");
}

static int64_t shuffled_value(unsigned warp, const Thread *thread, unsigned group) {
    const unsigned lane = thread->source_lane;
    const Thread *source = &lanes_of(warp)[lane];
    if (group >> lane & 1) return source->value;

    const bool named = thread->mask >> lane & 1, exists = warp * WARP_SIZE + lane < emu_block->size;
    if (named && exists && source->state == THREAD_REACHED_END) {
        begin_diagnosis(thread);
        diagnosis_say("It reads from lane %u, which its mask 0x%08x names, but that lane went past "
                      "the call to the end of the kernel.",
                      lane, thread->mask);
        end_diagnosis();
    }
    return 0; // undefined in CUDA, and harmless so long as the program does not use it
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
    FOR_EACH_LANE(lane, group) holding |= (unsigned)(lanes[lane].value == value) << lane;
    return holding;
}

static int64_t result_for(unsigned warp, const Thread *thread, unsigned group) {
    const Thread *lanes = lanes_of(warp);
    switch (thread->operation) {
    case EMU_SYNC_WARP:
    case EMU_ACTIVE_MASK: return group;
    case EMU_SHUFFLE: return shuffled_value(warp, thread, group);
    case EMU_BALLOT: return group & ~lanes_holding(lanes, group, 0);
    case EMU_MATCH_ANY: return lanes_holding(lanes, group, thread->value);
    case EMU_MATCH_ALL: return lanes_holding(lanes, group, thread->value) == group;
    default: break;
    }
    int64_t total = lanes[__builtin_ctz(group)].value;
    FOR_EACH_LANE(lane, group & (group - 1))
    total = combine(thread->operation, total, lanes[lane].value);
    return total;
}

static void complete(unsigned warp, unsigned group) {
    Thread *lanes = lanes_of(warp);
    const Thread *first = &lanes[__builtin_ctz(group)];
    const bool each_its_own = first->operation == EMU_SHUFFLE || first->operation == EMU_MATCH_ANY;
    const int64_t common = result_for(warp, first, group);
    FOR_EACH_LANE(lane, group) {
        lanes[lane].result = each_its_own ? result_for(warp, &lanes[lane], group) : common;
        block_wake(warp * WARP_SIZE + lane);
    }
    emu_block->warps[warp].waiting &= ~group;
    if (emu_sanitizing && first->operation == EMU_SYNC_WARP) races_warp_barrier(warp, group);
}

// The lanes that `thread` still waits for. Those that have finished do not count.
static unsigned missing_lanes(unsigned warp, const Thread *thread) {
    const Warp *state = &emu_block->warps[warp];
    unsigned missing = thread->mask & state->live & ~state->waiting;
    if (missing) return missing;
    FOR_EACH_LANE(lane, thread->mask & state->live) {
        const Thread *other = &lanes_of(warp)[lane];
        if (other->operation != thread->operation || other->mask != thread->mask)
            missing |= 1u << lane;
    }
    return missing;
}

static void complete_if_all_arrived(unsigned warp, const Thread *thread) {
    if (thread->state == THREAD_AT_WARP_OPERATION && thread->operation != EMU_ACTIVE_MASK &&
        !missing_lanes(warp, thread))
        complete(warp, thread->mask & emu_block->warps[warp].live);
}

int64_t emu_warp(EmuWarpOperation operation, unsigned mask, int64_t value, unsigned source_lane,
                 EmuSite site) {
    Thread *thread = block_current_thread();
    const unsigned warp = emu_block->current / WARP_SIZE, lane = emu_block->current % WARP_SIZE;
    thread->state = THREAD_AT_WARP_OPERATION;
    thread->site = site;
    thread->operation = operation;
    thread->mask = mask;
    thread->value = value;
    thread->source_lane = source_lane % WARP_SIZE;
    if (!(mask >> lane & 1)) {
        begin_diagnosis(thread);
        diagnosis_say("This is lane %u, which its own mask 0x%08x leaves out.", lane, mask);
        end_diagnosis();
    }
    emu_block->warps[warp].waiting |= 1u << lane;
    complete_if_all_arrived(warp, thread);
    block_wait();
    return thread->result;
}

void warp_thread_finished(void) {
    const unsigned warp = emu_block->current / WARP_SIZE;
    emu_block->warps[warp].live &= ~(1u << emu_block->current % WARP_SIZE);
    FOR_EACH_LANE(lane, emu_block->warps[warp].waiting)
    complete_if_all_arrived(warp, &lanes_of(warp)[lane]);
}

// __activemask waits until nothing else can run, then names the lanes that got to the same line.
static bool answer_active_mask(unsigned warp) {
    const Thread *lanes = lanes_of(warp), *first = NULL;
    unsigned group = 0;
    FOR_EACH_LANE(lane, emu_block->warps[warp].waiting) {
        if (lanes[lane].operation != EMU_ACTIVE_MASK) continue;
        if (!first) first = &lanes[lane];
        if (block_same_site(first->site, lanes[lane].site)) group |= 1u << lane;
    }
    if (group) complete(warp, group);
    return group != 0;
}

void warp_resolve_standstill(void) {
    for (unsigned warp = 0; warp * WARP_SIZE < emu_block->size; warp++)
        if (answer_active_mask(warp)) return;

    // A barrier alone cannot stall a block, so some warp has a lane that waits.
    unsigned warp = 0;
    while (!emu_block->warps[warp].waiting)
        warp++;
    const Thread *stuck = &lanes_of(warp)[__builtin_ctz(emu_block->warps[warp].waiting)];
    const unsigned lane = __builtin_ctz(missing_lanes(warp, stuck));
    const Thread *other = &lanes_of(warp)[lane];
    begin_diagnosis(stuck);
    diagnosis_say("Its mask 0x%08x names lane %u, but that lane waits at %s, at %s.", stuck->mask,
                  lane,
                  other->state == THREAD_AT_BARRIER ? "a barrier" : "another operation or mask",
                  diagnosis_site(other->site).text);
    end_diagnosis();
}
