// The course of a run: one kernel after another, and its end.
#include <emu/settings.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../display/display.h"
#include "controls.h"
#include "exhibit.h"
#include "output.h"
#include "report.h"

#pragma weak emu_profile_step // which only the emulator has

Run demo_run;

void demo_refuse(const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    console_fail(EXIT_BAD_USAGE, "%s", message);
}

bool demo_will_run(const char *kernel) {
    for (int i = 0; i < demo_run.row_count; i++)
        if (strcmp(demo_run.rows[i].kernel->name, kernel) == 0)
            return demo_run.rows[i].verdict != SKIPPED;
    return false;
}

void demo_skip(const char *kernel, const char *reason) {
    for (int i = 0; i < demo_run.kernel_count; i++)
        demo_run.cannot_run[i] |= strcmp(demo_run.kernels[i]->name, kernel) == 0;
    for (Row *row = demo_run.rows; row < demo_run.rows + demo_run.row_count; row++) {
        if (strcmp(row->kernel->name, kernel) != 0) continue;
        row->verdict = SKIPPED;
        snprintf(row->reason, sizeof row->reason, "%s", reason);
    }
}

bool demo_add_section(const char *title, const DemoKernel *kernels, size_t count) {
    if (demo_run.kernels_given) return false;
    demo_run.section = title;
    demo_run.section_count = count;
    for (; kernels->name && demo_run.row_count < MAX_ROWS; kernels++)
        demo_run.rows[demo_run.row_count++] = (Row){.kernel = kernels, .in_section = true};
    return true;
}

void demo_work(DemoLimit limit, double amount, const char *why) {
    demo_run.limit = limit;
    demo_run.work = amount;
    demo_run.why_work = why;
}

void demo_steps_in_a_launch(int steps) {
    demo_run.steps_in_a_launch = steps;
}

const DemoKernel *demo_next_kernel(void) {
    Row *row = demo_run.row;
    if (row && row->verdict == NOT_CHECKED)
        console_fail(EXIT_FAILURE, "%s ran, but nothing checked it", row->kernel->name);
    demo_run.rechecking =
        row && demo_run.settings.bench && row->verdict == PASSED && !demo_run.rechecking;
    if (!demo_run.rechecking) {
        row = demo_run.rows;
        while (row < demo_run.rows + demo_run.row_count && row->verdict != NOT_CHECKED)
            row++;
        demo_run.row = row < demo_run.rows + demo_run.row_count ? row : NULL;
    }
    if (!demo_run.row) {
        console_progress_done();
        return NULL;
    }
    // Under the sanitizer, a diagnosis may need the line at any moment.
    if (demo_run.build == BUILD_SANITIZE || demo_run.is_profiled)
        console_progress_done();
    else
        console_progress("running %s", row->kernel->name);
    if (emu_profile_step) emu_profile_step(row->kernel->name);
    output_poison();
    exhibit_watch();
    demo_run.launched_at = console_seconds();
    return row->kernel;
}

int demo_finish(void) {
    if (emu_profile_step) emu_profile_step(NULL);
    if (demo_run.settings.json)
        json_print();
    else
        table_print();
    if (fflush(stdout) != 0 || ferror(stdout))
        console_fail(EXIT_FAILURE, "cannot write the report: %s", strerror(errno));

    for (int i = 0; i < demo_run.row_count; i++)
        if (demo_run.rows[i].verdict != PASSED && demo_run.rows[i].verdict != SKIPPED)
            display_settings.exit_status = EXIT_FAILURE;
    if (draws_picture()) controls_connect();
    return display_settings.exit_status;
}
