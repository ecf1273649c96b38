#include "state.h"

#include <emu/settings.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Run demo_run;

void demo_refuse(const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    console_fail(EXIT_BAD_USAGE, "%s", message);
}

#pragma weak emu_profile_with_copies // which only the emulator has

void state_time_copies(bool is_starting) {
    if (emu_profile_with_copies && has_traits(demo_run.row->kernel, DEMO_WITH_COPIES))
        emu_profile_with_copies(is_starting);
}

bool demo_checks_results(void) {
    return !demo_run.runs_only_sample;
}

bool demo_will_run(const char *kernel) {
    for (int i = 0; i < demo_run.row_count; i++)
        if (strcmp(demo_run.rows[i].kernel->name, kernel) == 0)
            return demo_run.rows[i].status != SKIPPED;
    return false;
}
