// Hands the ladder's steps to the example, one after another, and ends the run.
#include <emu/settings.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../display/show.h"
#include "answer.h"
#include "controls.h"
#include "output.h"
#include "report.h"
#include "trace.h"

#pragma weak emu_step_starts // which only the emulator has

void demo_skip(const char *kernel, const char *reason) {
    for (int i = 0; i < demo_run.kernel_count; i++)
        demo_run.cannot_run[i] |= strcmp(demo_run.kernels[i]->name, kernel) == 0;
    for (Row *row = demo_run.rows; row < demo_run.rows + demo_run.row_count; row++) {
        if (strcmp(row->kernel->name, kernel) != 0) continue;
        row->status = SKIPPED;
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
    if (row && row->status == NOT_CHECKED)
        console_fail(EXIT_FAILURE, "%s ran, but nothing checked it", row->kernel->name);
    demo_run.rechecking =
        row && demo_run.settings.bench && row->status == PASSED && !demo_run.rechecking;
    if (!demo_run.rechecking) {
        row = demo_run.rows;
        while (row < demo_run.rows + demo_run.row_count && row->status != NOT_CHECKED)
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
    if (emu_step_starts) emu_step_starts(row->kernel->name);
    output_poison();
    trace_launches();
    state_time_copies(true);
    demo_run.launched_at = console_seconds();
    return row->kernel;
}

int demo_finish(void) {
    if (emu_step_starts) emu_step_starts(NULL);
    for (Row *row = demo_run.rows; row < demo_run.rows + demo_run.row_count; row++)
        if (has_traits(row->kernel, DEMO_EXERCISE)) answer_examine(row);
    if (demo_run.is_in_summary)
        table_print_summary();
    else if (demo_run.settings.json)
        json_print();
    else
        table_print();
    if (fflush(stdout) != 0 || ferror(stdout))
        console_fail(EXIT_FAILURE, "cannot write the report: %s", strerror(errno));

    for (int i = 0; i < demo_run.row_count; i++)
        if (demo_run.rows[i].status != PASSED && demo_run.rows[i].status != SKIPPED)
            display_settings.exit_status = EXIT_FAILURE;
    if (draws_picture()) controls_connect();
    return display_settings.exit_status;
}
