#include "warp.h"

#include "block.h"
#include "check/ordering.h"
#include "check/undefined_lanes.h"
#include "profile/collect.h"
#include "report/finding.h"

static Offer *offers_of(unsigned warp) {
    return &emu_block->offers[(size_t)warp * WARP_SIZE];
}

static Thread *thread_at(unsigned warp, unsigned lane) {
    return &emu_block->threads[warp * WARP_SIZE + lane];
}

static void begin_diagnosis(unsigned warp, unsigned lane) {
    finding_begin_in(FATAL, "warp operation cannot complete", at_site(offers_of(warp)[lane].site),
                     thread_at(warp, lane)->index);
}

static _Noreturn void end_diagnosis(void) {
    finding_end_fatal(
        "The mask must name exactly the lanes that make this call. Move the call out of "
        "the branch, or get the mask from __ballot_sync before the branch.");
}

static int64_t shuffled_value(unsigned warp, unsigned lane, unsigned group) {
    const Offer *offer = &offers_of(warp)[lane];
    const unsigned source = offer->source_lane;
    if (group >> source & 1) return offers_of(warp)[source].value;

    const bool named = offer->mask >> source & 1,
               exists = warp * WARP_SIZE + source < emu_block->size;
    if (named && exists && thread_at(warp, source)->state == THREAD_REACHED_END) {
        begin_diagnosis(warp, lane);
        finding_say("It reads from lane %u, which its mask 0x%08x names, but that lane went past "
                    "the call to the end of the kernel.",
                    source, offer->mask);
        end_diagnosis();
    }
    if (!emu_block->is_checked) return 0; // undefined in CUDA
    return undefined_lanes_value(offer->site, thread_at(warp, lane)->index, source,
                                 !exists ? "is past the end of the block"
                                 : named ? "has returned"
                                         : "is not in the mask");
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

static unsigned lanes_holding(const Offer *offers, unsigned group, int64_t value) {
    unsigned holding = 0;
    FOR_EACH_LANE (lane, group)
        holding |= (unsigned)(offers[lane].value == value) << lane;
    return holding;
}

static int64_t result_for(unsigned warp, unsigned own_lane, unsigned group) {
    const Offer *offers = offers_of(warp), *own = &offers[own_lane];
    switch (own->operation) {
    case EMU_SYNC_WARP:
    case EMU_ACTIVE_MASK: return group;
    case EMU_SHUFFLE: return shuffled_value(warp, own_lane, group);
    case EMU_BALLOT: return group & ~lanes_holding(offers, group, 0);
    case EMU_MATCH_ANY: return lanes_holding(offers, group, own->value);
    case EMU_MATCH_ALL: return lanes_holding(offers, group, own->value) == group;
    default: break;
    }
    int64_t total = offers[__builtin_ctz(group)].value;
    FOR_EACH_LANE (lane, group & (group - 1))
        total = combine(own->operation, total, offers[lane].value);
    return total;
}

static void complete(unsigned warp, unsigned group) {
    Offer *offers = offers_of(warp);
    const EmuWarpOperation operation = offers[__builtin_ctz(group)].operation;
    const bool each_its_own = operation == EMU_SHUFFLE || operation == EMU_MATCH_ANY;
    const int64_t common = each_its_own ? 0 : result_for(warp, __builtin_ctz(group), group);
    FOR_EACH_LANE (lane, group) {
        offers[lane].result = each_its_own ? result_for(warp, lane, group) : common;
        block_wake(thread_at(warp, lane));
    }
    emu_block->warps[warp].waiting &= ~group;
    emu_block->spinning.unchanged = 0;
    if (emu_block->is_checked) ordering_warp_meets(warp, group, operation == EMU_SYNC_WARP);
}

// The lanes that this offer still waits for. Those that have finished do not count.
static unsigned missing_lanes(unsigned warp, const Offer *offer) {
    const Warp *state = &emu_block->warps[warp];
    unsigned missing = offer->mask & state->live & ~state->waiting;
    if (missing) return missing;
    FOR_EACH_LANE (lane, offer->mask & state->live) {
        const Offer *other = &offers_of(warp)[lane];
        if (other->operation != offer->operation || other->mask != offer->mask)
            missing |= 1u << lane;
    }
    return missing;
}

static void complete_if_all_arrived(unsigned warp, unsigned lane) {
    const Offer *offer = &offers_of(warp)[lane];
    const Warp *state = &emu_block->warps[warp];
    if (state->waiting >> lane & 1 && offer->operation != EMU_ACTIVE_MASK &&
        !missing_lanes(warp, offer))
        complete(warp, offer->mask & state->live);
}

int64_t emu_warp(EmuWarpOperation operation, unsigned mask, int64_t value, unsigned source_lane,
                 EmuSite site) {
    Thread *thread = block_current_thread();
    const unsigned warp = thread->number / WARP_SIZE, lane = thread->number % WARP_SIZE;
    Offer *offer = &offers_of(warp)[lane];
    *offer = (Offer){site, operation, mask, source_lane % WARP_SIZE, value, 0};
    thread->state = THREAD_AT_WARP_OPERATION;
    if (!(mask >> lane & 1)) {
        begin_diagnosis(warp, lane);
        finding_say("This is lane %u, which its own mask 0x%08x leaves out.", lane, mask);
        end_diagnosis();
    }
    emu_block->warps[warp].waiting |= 1u << lane;
    if (emu_block->is_checked && profile_is_collecting) profile_forget_values();
    complete_if_all_arrived(warp, lane);
    block_wait();
    return offer->result;
}

void warp_thread_finished(void) {
    const unsigned number = emu_block->thread->number, warp = number / WARP_SIZE;
    emu_block->warps[warp].live &= ~(1u << number % WARP_SIZE);
    FOR_EACH_LANE (lane, emu_block->warps[warp].waiting)
        complete_if_all_arrived(warp, lane);
}

// __activemask waits until nothing else can run, then names the lanes that got to the same line.
static bool answer_active_mask(unsigned warp) {
    const Offer *offers = offers_of(warp), *first = NULL;
    unsigned group = 0;
    FOR_EACH_LANE (lane, emu_block->warps[warp].waiting) {
        if (offers[lane].operation != EMU_ACTIVE_MASK) continue;
        if (!first) first = &offers[lane];
        if (block_same_site(first->site, offers[lane].site)) group |= 1u << lane;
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
    const Offer *offers = offers_of(warp);
    const unsigned lane = __builtin_ctz(missing_lanes(warp, &offers[stuck]));
    const bool at_barrier = thread_at(warp, lane)->state == THREAD_AT_BARRIER;
    begin_diagnosis(warp, stuck);
    finding_say("Its mask 0x%08x names lane %u, but that lane waits at %s, at %s.",
                offers[stuck].mask, lane, at_barrier ? "a barrier" : "another operation or mask",
                place_text(at_site(at_barrier ? emu_block->barrier.site : offers[lane].site)).text);
    end_diagnosis();
}
