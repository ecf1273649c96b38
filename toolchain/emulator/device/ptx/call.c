#include "call.h"

#include <stdarg.h>
#include <stdio.h>

#include "device/threads/scheduler.h"
#include "events/source_line.h"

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

void emu_wait_for_earlier_grid(void) {
    if (emu_block) ANNOUNCE_IN(emu_block, earlier_grid_awaited);
}

void ptx_control_dependency(Call *call) {
    if (HAS(wait)) emu_wait_for_earlier_grid();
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
