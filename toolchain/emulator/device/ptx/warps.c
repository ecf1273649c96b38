// PTX's shuffles, votes and reductions within a warp.
#include "call.h"

static int64_t exchange(const Call *call, EmuWarpOperation operation, uint64_t value,
                        unsigned source) {
    const unsigned mask = (unsigned)OPERAND(call->operand_count - 1);
    return emu_warp(operation, mask, (int64_t)value, source, call->instruction->site);
}

// As in d|p.
static void give_predicate(Call *call, bool value) {
    if (operand_length(call, 0) > 1) call->operands[0][1] = value;
}

// The fourth operand has the last lane that may be read, and above it a mask of the lanes' group.
void ptx_shuffle(Call *call) {
    const int lane = (int)(own_thread() % WARP_SIZE), given = (int)(OPERAND(2) % WARP_SIZE),
              group_bits = (int)(OPERAND(3) >> 8) & 31, first = lane & group_bits,
              limit = first | ((int)OPERAND(3) & 31 & ~group_bits);
    const int source = HAS(up)     ? lane - given
                       : HAS(down) ? lane + given
                       : HAS(bfly) ? lane ^ given
                                   : first | (given & ~group_bits);
    const bool is_in_range = HAS(up) ? source >= limit : source <= limit;
    OPERAND(0) =
        (uint32_t)exchange(call, EMU_SHUFFLE, OPERAND(1), (unsigned)(is_in_range ? source : lane));
    give_predicate(call, is_in_range);
}

void ptx_vote(Call *call) {
    const uint64_t ballot =
        (uint32_t)exchange(call, EMU_BALLOT, HAS(all) ? !OPERAND(1) : OPERAND(1), 0);
    if (HAS(uni))
        OPERAND(0) = (uint64_t)exchange(call, EMU_MATCH_ALL, OPERAND(1), 0);
    else
        OPERAND(0) = HAS(ballot) ? ballot : HAS(all) ? !ballot : !!ballot;
}

void ptx_match(Call *call) {
    const int64_t result = exchange(call, HAS(all) ? EMU_MATCH_ALL : EMU_MATCH_ANY,
                                    low_bits(OPERAND(1), TYPE(0).bits), 0);
    OPERAND(0) = HAS(all) ? (result ? OPERAND(2) : 0) : (uint64_t)result;
    give_predicate(call, result);
}

void ptx_warp_reduce(Call *call) {
    const EmuWarpOperation operation = HAS(add)   ? EMU_REDUCE_ADD
                                       : HAS(min) ? EMU_REDUCE_MIN
                                       : HAS(max) ? EMU_REDUCE_MAX
                                       : HAS(and) ? EMU_REDUCE_AND
                                       : HAS(or)  ? EMU_REDUCE_OR
                                                  : EMU_REDUCE_XOR;
    OPERAND(0) = (uint64_t)exchange(call, operation, (uint64_t)integer_of(OPERAND(1), TYPE(0)), 0);
}

void ptx_active_mask(Call *call) {
    OPERAND(0) = (uint64_t)emu_warp(EMU_ACTIVE_MASK, ~0u, 0, 0, call->instruction->site);
}

void ptx_sync_warp(Call *call) {
    exchange(call, EMU_SYNC_WARP, 0, 0);
}

void ptx_elect(Call *call) {
    const unsigned elected = (unsigned)__builtin_ctz((unsigned)exchange(call, EMU_BALLOT, 1, 0));
    OPERAND(0) = elected;
    give_predicate(call, elected == own_thread() % WARP_SIZE);
}
