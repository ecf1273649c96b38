#include "call.h"

#include <stdarg.h>
#include <stdio.h>

#include "device/threads/call_stack.h"
#include "device/threads/scheduler.h"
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

Place call_line(const Call *call) {
    return call->instruction->is_in_library ? at_code(source_line_nearest_call())
                                            : at_site(call->instruction->site);
}

void call_refuse(const Call *call, const char *fault, const char *advice, const char *format, ...) {
    Phrase what;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what.text, sizeof what.text, format, arguments);
    va_end(arguments);
    finding_begin(FATAL, fault, call_line(call));
    finding_say("%s", what.text);
    finding_end_fatal(advice);
}

void call_with_warp(const Call *call, Collective *collective) {
    emu_warp(EMU_COLLECTIVE, ~0u, (intptr_t)collective, 0, call->instruction->site);
}

unsigned own_thread(void) {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

// For a hint, or a wait that the emulator's order of work makes needless.
void ptx_nothing(Call *call) {
    (void)call;
}

void ptx_sleep(Call *call) {
    (void)call;
    emu_maybe_spinning();
}

void ptx_exit(Call *call) {
    (void)call;
    block_exit_thread();
}

void ptx_trap(Call *call) {
    call_refuse(call, "the kernel stopped itself", "Look at the condition that leads here.",
                "It ran PTX's trap.");
}
