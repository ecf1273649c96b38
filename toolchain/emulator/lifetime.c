// The start and the end of a program on the emulator.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "check/budget.h"
#include "check/leaks.h"
#include "check/timers.h"
#include "memory/arena.h"
#include "memory/protection.h"
#include "profile/report.h"
#include "report/crash.h"
#include "report/finding.h"
#include "runtime/call.h"
#include "runtime/print.h"
#include "witness/account.h"
#include "witness/counts.h"

// Registered first, so it runs after the program's own handlers and destructors.
static void conclude(void) {
    fflush(stdout);
    API_ENTER("exit", true);
    print_report_lost();
    timers_conclude();
    leaks_report();
    budget_report();
    const bool written = !emu_settings.profile || profile_report();
    if (emu_settings.profile && account_is_open()) witness_counts();
    if (!finding_has_errors()) account_add(EMU_ENTRY_END, NULL, 0);
    if (written && !finding_has_errors()) return;
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

void emu_configure(const EmuSettings *settings) {
    emu_settings = *settings;
    account_open();
    if (!is_checking()) return;
    if (settings->profile) profile_prepare_report();
    arena_reserve();
    crash_watch();
    protection_start();
    atexit(conclude);
}

bool emu_program_ends(void) {
    API_ENTER("exit", true);
    return call_explained_an_error();
}
