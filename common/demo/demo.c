// The course of a run: its start, one kernel after another, and its end.
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../display/display.h"
#include "controls.h"
#include "options.h"
#include "output.h"
#include "report.h"

Run demo_run;
static const DemoKernel *added_kernels;

void demo_refuse(const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    console_fail(EXIT_BAD_USAGE, "%s", message);
}

void demo_add_kernels(const DemoKernel *kernels) {
    added_kernels = kernels;
}

static void list_kernels(const DemoKernel *kernel) {
    for (; kernel && kernel->name; kernel++) {
        if (demo_run.kernel_count == MAX_ROWS)
            demo_refuse("an example has at most %d kernels", MAX_ROWS);
        demo_run.kernels[demo_run.kernel_count++] = kernel;
    }
}

static void refuse_dangerous_kernels(void) {
    for (int i = 0; i < demo_run.row_count && demo_run.build != BUILD_SANITIZE; i++)
        if (has_traits(demo_run.rows[i].kernel, DEMO_DANGEROUS_PITFALL))
            demo_refuse("--kernel: '%s' is wrong on purpose, and could hang or corrupt a GPU; add "
                        "--sanitize",
                        demo_run.rows[i].kernel->name);
}

// The whole ladder runs first, so that the learner's kernel has a rank and gives the picture.
static void put_ladder_before_exercise(void) {
    const DemoKernel *exercise = demo_run.rows[0].kernel;
    if (demo_run.row_count != 1 || !has_traits(exercise, DEMO_EXERCISE)) return;
    options_choose_ladder();
    demo_run.rows[demo_run.row_count++].kernel = exercise;
}

const DemoSettings *demo_start_with(const Demo *demo, const DemoInstruments *instruments, int argc,
                                    char **argv) {
    DemoSettings *settings = &demo_run.settings;
    demo_run.demo = demo;
    demo_run.instruments = instruments;
    list_kernels(demo->kernels);
    list_kernels(added_kernels);
    const DeviceRequest request = options_parse(argc, argv);
    display_settings.name = demo->name;
    display_settings.unseen = settings->json || settings->bench;
    if (demo->shape != DEMO_ARRAY) display_prepare();

    demo_run.build = builds_settle(request.device, request.sanitize, argc, argv);
    refuse_dangerous_kernels();
    if (demo_run.build == BUILD_GPU) put_ladder_before_exercise();
    demo_run.settings.device_name = demo_run.build == BUILD_GPU ? probe_gpu_name()
                                    : demo_run.build == BUILD_CPU
                                        ? "CPU emulator"
                                        : "CPU emulator with the sanitizer";
    HANDLE_ERROR(
        cudaDeviceGetAttribute(&settings->multiprocessors, cudaDevAttrMultiProcessorCount, 0));
    return settings;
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
    if (demo_run.build == BUILD_SANITIZE)
        console_progress_done();
    else
        console_progress("running %s", row->kernel->name);
    output_poison();
    demo_run.launched_at = console_seconds();
    return row->kernel;
}

int demo_finish(void) {
    if (demo_run.settings.json)
        json_print();
    else
        table_print();
    if (fflush(stdout) != 0 || ferror(stdout))
        console_fail(EXIT_FAILURE, "cannot write the report: %s", strerror(errno));

    for (int i = 0; i < demo_run.row_count; i++)
        if (demo_run.rows[i].verdict != PASSED && demo_run.rows[i].verdict != SKIPPED)
            display_settings.exit_status = EXIT_FAILURE;
    if (demo_run.demo->shape != DEMO_ARRAY) controls_connect();
    return display_settings.exit_status;
}
