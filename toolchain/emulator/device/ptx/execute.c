// Decodes an instruction at its first run, and calls its function.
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

void emu_ptx(EmuInstruction *instruction, uint64_t *values) {
    if (!emu_block) give_up("%s was run outside a kernel.", instruction->mnemonic);
    Call call;
    call.instruction = instruction;
    call.mnemonic = decoded(instruction);
    call.code = CALLER;
    call.operand_count = 0;
    for (const char *length = instruction->lengths; *length; values += (unsigned char)*length++)
        call.operands[call.operand_count++] = values;
    if (instruction->is_in_library && current_stack) call.code = users_call(call.code);
    functions[call.mnemonic->row](&call);
}
