// The start and the end of a program on the emulator.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "device/memory/arena.h"
#include "device/threads/crash.h"
#include "events/listener.h"
#include "runtime/call.h"
#include "support/budget.h"
#include "support/modules.h"

// Registered first, so it runs after the program's own handlers and destructors.
static void end_program(void) {
    fflush(stdout);
    API_ENTER("exit", true);
    ANNOUNCE(program_ending);
    budget_report();
    ANNOUNCE(program_ended);
    if (!finding_has_errors() && !finding_run_has_failed()) return;
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

void emu_configure(const EmuSettings *settings) {
    emu_settings = *settings;
    module_add((const void *)end_program);
    listeners_start();
    ANNOUNCE(program_starting);
    if (!is_observed()) return;
    arena_reserve();
    crash_watch();
    atexit(end_program);
}

void emu_step_starts(const char *name) {
    ANNOUNCE(step_starting, name);
}

bool emu_program_ends(void) {
    API_ENTER("exit", true);
    return call_explained_an_error();
}
