// The report for people.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "report.h"

static void print_verdict(RowStatus status) {
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    const bool coloured =
        isatty(STDOUT_FILENO) && !no_colour && !(terminal && strcmp(terminal, "dumb") == 0);
    if (coloured) printf("\033[%dm", status == PASSED ? 32 : status == SKIPPED ? 33 : 31);
    printf("%-8s%s", report_status(status), coloured ? "\033[0m" : "");
}

static const Row *first_with_value(void) {
    for (int i = 0; i < demo_run.row_count; i++)
        if (demo_run.rows[i].has_value) return &demo_run.rows[i];
    return NULL;
}

static void print_heading(bool is_section) {
    const bool has_values = first_with_value() != NULL;
    printf("  %-18s%-8s", "kernel", "result");
    if (has_values) printf("%22s", "value");
    printf("%11s%12s", has_values ? "rel. error" : "max error",
           demo_run.build == BUILD_GPU ? "time" : "emulated");
    if (demo_run.settings.bench) printf("%8s", "spread");
    if (demo_run.build == BUILD_GPU) printf("%10s", "speed-up");
    if (is_gpu_bench() && !is_section)
        printf("%10s%12s", demo_run.limit == DEMO_BYTES ? "GB/s" : "GFLOP/s", "of ceiling");
    printf("\n");
}

static void print_row(const Row *row) {
    printf("  %-18s", row->kernel->name);
    print_verdict(row->status);
    if (row->has_value) printf("%22.15g", row->value);
    if (row->status != SKIPPED) printf("%11.2g", row->max_error);
    if (row->status != PASSED) {
        printf("  %s\n", row->reason);
        return;
    }
    const Figures figures = report_figures(row);
    printf("%12s", words_for_time(row->timing.median_us).text);
    if (demo_run.settings.bench) printf("%7.1f%%", 100 * row->timing.spread);
    if (figures.speedup > 0)
        printf("%9.2fx", figures.speedup);
    else if (figures.rate > 0)
        printf("%10s", "");
    if (figures.rate > 0) printf("%10.0f", figures.rate / 1e9);
    if (figures.share > 0) printf("%11.1f%%", 100 * figures.share);
    printf("%s\n", has_traits(row->kernel, DEMO_WITH_COPIES) && !row->in_section
                       ? "  (with its copies)"
                       : "");
}

// Where the learner's kernel stands among the kernels of the ladder that ran beside it.
static void print_rank(const Row *mine) {
    int faster = 0, others = 0;
    for (const Row *row = demo_run.rows; row < demo_run.rows + demo_run.row_count; row++) {
        if (row == mine || row->status != PASSED || row->in_section) continue;
        others++;
        faster += row->timing.median_us < mine->timing.median_us;
    }
    if (others > 0)
        printf("%s ranks %d of %d at this size.%s\n", mine->kernel->name, faster + 1, others + 1,
               demo_run.settings.bench ? "" : " Add --bench for a size that fills the GPU.");
}

static void print_ceilings(void) {
    const Ceilings ceilings = demo_run.ceilings;
    printf(
        "\nCeilings measured in this run: %.0f GB/s, %.0f GFLOP/s, %.1f us for an empty kernel.\n",
        ceilings.bytes_per_second / 1e9, ceilings.flops / 1e9, ceilings.launch_us);
    if (report_fits_in_l2())
        printf("Much or all of the data fits in the L2 cache, so a kernel can seem to beat the "
               "memory.\n");
    const char *bound = report_bound();
    if (*bound) printf("%s\n", bound);
}

// Emulated times would rank the steps wrongly, so they are left out.
void table_print_summary(void) {
    printf("%s\n", demo_run.settings.device_name);
    for (const Row *row = demo_run.rows; row < demo_run.rows + demo_run.row_count; row++) {
        printf("  %-14s%-15s%-9s", demo_run.demo->name, row->kernel->name,
               report_status(row->status));
        if (row->status != SKIPPED) printf("%10.2g", row->max_error);
        if (row->status == PASSED && demo_run.build == BUILD_GPU)
            printf("%14.1f", row->timing.median_us);
        printf("\n");
    }
}

void table_print(void) {
    printf("%s: %s on %s\n", demo_run.demo->name, report_size().text,
           demo_run.settings.device_name);
    if (first_with_value())
        printf("  reference, in double precision: %.15g\n", first_with_value()->reference);
    print_heading(false);
    for (const Row *row = demo_run.rows; row < demo_run.rows + demo_run.row_count; row++) {
        if (row->in_section && !row[-1].in_section) {
            printf("\n%s: %s elements\n", demo_run.section,
                   words_for_count(demo_run.section_count).text);
            print_heading(true);
        }
        print_row(row);
    }
    for (const Row *row = demo_run.rows; row < demo_run.rows + demo_run.row_count; row++)
        if (demo_run.build == BUILD_GPU && row->status == PASSED &&
            has_traits(row->kernel, DEMO_EXERCISE))
            print_rank(row);
    if (is_gpu_bench())
        print_ceilings();
    else if (demo_run.settings.bench)
        printf("\nThe CPU that emulates bounds these times. They say nothing about a GPU.\n");
    else if (demo_run.build == BUILD_CPU && !demo_run.is_profiled)
        printf(
            "Emulated times say nothing about a GPU. --profile compares the steps by what does.\n");
}
