// Decodes an instruction at its first run, and calls its function.
#include <emu/arithmetic.h>

#include "call.h"
#include "device/threads/call_stack.h"
#include "events/source_line.h"

#define PTX_FUNCTION(function, ...) ptx_##function,
static void (*const functions[])(Call *call) = {PTX_INSTRUCTIONS(PTX_FUNCTION)};

static const Mnemonic *decoded(EmuInstruction *instruction) {
    const Mnemonic *known = __atomic_load_n(&instruction->decoded, __ATOMIC_ACQUIRE);
    if (known) return known;
    Mnemonic *fresh = zeroed_for_good(sizeof *fresh);
    if (!mnemonic_decode(instruction->mnemonic, fresh))
        give_up("this emulator lacks the PTX instruction %s.", instruction->mnemonic);
    __atomic_store_n(&instruction->decoded, fresh, __ATOMIC_RELEASE);
    return fresh;
}

// Findings about a library's instruction name the user's call of that library.
static const void *users_call(const void *code) {
    static Map by_calls;
    void **slot =
        map_slot(&by_calls, hash_mix(call_stack_hash(current_stack), (uintptr_t)code) | 1);
    if (!*slot) *slot = (void *)(source_line_nearest_call() ?: code);
    return *slot;
}

// The rows before `ld` are arithmetic, which the profile counts as it does the source's.
static void announce_if_arithmetic(const Call *call) {
    static void (*const specials[])(Call *) = {ptx_reciprocal, ptx_square_root, ptx_reciprocal_root,
                                               ptx_sine,       ptx_cosine,      ptx_log2,
                                               ptx_exp2,       ptx_tanh};
    for (unsigned row = 0; row <= call->mnemonic->row; row++)
        if (functions[row] == ptx_load) return;
    void (*const function)(Call *) = functions[call->mnemonic->row];
    if (function == ptx_move) return;
    EmuArithmeticKind kind = TYPE(0).kind == DOUBLE  ? EMU_DOUBLE_INSTRUCTIONS
                             : TYPE(0).kind > SIGNED ? EMU_FLOAT_INSTRUCTIONS
                                                     : EMU_INTEGER_INSTRUCTIONS;
    for (size_t i = 0; i < COUNT_OF(specials); i++)
        if (function == specials[i]) kind = EMU_SPECIAL_INSTRUCTIONS;
    const uint64_t is_fused = function == ptx_fused_multiply_add;
    ANNOUNCE_IN(emu_block, arithmetic,
                1ull << kind * EMU_ARITHMETIC_BITS |
                    is_fused << EMU_FUSED_INSTRUCTIONS * EMU_ARITHMETIC_BITS,
                call->code);
}

void emu_ptx(EmuInstruction *instruction, uint64_t *values) {
    if (!emu_block) give_up("%s was run outside a kernel.", instruction->mnemonic);
    Call call;
    call.instruction = instruction;
    call.mnemonic = decoded(instruction);
    call.code = CALLER;
    call.frame = __builtin_frame_address(0);
    call.operand_count = 0;
    for (const char *length = instruction->lengths; *length; values += (unsigned char)*length++)
        call.operands[call.operand_count++] = values;
    if (instruction->is_in_library && current_stack) call.code = users_call(call.code);
    if (IS_HEARD(arithmetic) && current_stack) announce_if_arithmetic(&call);
    functions[call.mnemonic->row](&call);
}
