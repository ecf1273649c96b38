// The report for programs. Each result has a line to itself.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "../base/escape.h"
#include "report.h"

static void add_string(const char *key, const char *text) {
    printf(", \"%s\": %s", key, JSON(text));
}

// JSON has no infinity and no NaN.
static void add_number(const char *key, double value, int digits) {
    if (isfinite(value))
        printf(", \"%s\": %.*g", key, digits, value);
    else
        printf(", \"%s\": null", key);
}

static void add_timing(const Row *row) {
    const Figures figures = report_figures(row);
    add_number("median_us", row->timing.median_us, 7);
    add_number("spread", row->timing.spread, 3);
    add_number("samples", row->timing.samples, 9);
    if (figures.speedup > 0) add_number("speedup", figures.speedup, 5);
    if (figures.rate > 0)
        add_number(demo_run.limit == DEMO_BYTES ? "gb_per_s" : "gflop_per_s", figures.rate / 1e9,
                   5);
    if (figures.share > 0) add_number("share_of_ceiling", figures.share, 4);
    for (int i = 0; i < MAX_BASELINES && row->against[i].baseline; i++) {
        char key[64];
        snprintf(key, sizeof key, "against_%s", row->against[i].baseline);
        add_number(key, row->against[i].speed, 7);
    }
}

static void print_result(const Row *row) {
    printf("  {\"kernel\": %s", JSON(row->kernel->name));
    add_string("status", report_status(row->status));
    if (row->status != SKIPPED) add_number("max_error", row->max_error, 6);
    if (row->status == PASSED) add_timing(row);
    if (row->status != SKIPPED) add_number("tolerance", row->tolerance, 6);
    if (row->has_value) add_number("value", row->value, 17);
    if (row->has_value) add_number("reference", row->reference, 17);
    if (has_traits(row->kernel, DEMO_WITH_COPIES)) printf(", \"with_copies\": true");
    if (row->in_section) printf(", \"size\": [%zu]", demo_run.section_count);
    if (row->status != PASSED) add_string("reason", row->reason);
    printf("}");
}

static void add_ceilings(void) {
    printf(",\n \"ceilings\": {\"launch_us\": %.4g", demo_run.ceilings.launch_us);
    add_number("gb_per_s", demo_run.ceilings.bytes_per_second / 1e9, 5);
    add_number("gflop_per_s", demo_run.ceilings.flops / 1e9, 5);
    printf("}, \"fits_in_l2\": %s", JSON_BOOL(report_fits_in_l2()));
    add_string("bound", report_bound());
}

void json_print(void) {
    const DemoSettings *settings = &demo_run.settings;
    printf("{\"example\": %s", JSON(demo_run.demo->name));
    printf(", \"device\": {\"kind\": \"%s\"", demo_run.build == BUILD_GPU ? "gpu" : "cpu");
    add_string("name", demo_run.settings.device_name);
    if (has_one_side())
        printf("}, \"size\": [%zu]", settings->count);
    else if (demo_run.demo->shape == DEMO_HEADS)
        printf("}, \"size\": [%d, %d, %d, %d]", settings->batch, settings->heads, settings->height,
               settings->width);
    else if (settings->depth)
        printf("}, \"size\": [%d, %d, %d]", settings->height, settings->width, settings->depth);
    else if (has_height_first())
        printf("}, \"size\": [%d, %d]", settings->height, settings->width);
    else
        printf("}, \"size\": [%d, %d]", settings->width, settings->height);
    if (settings->seeded) printf(", \"seed\": %" PRIu64, settings->seed);
    printf(", \"sanitize\": %s", JSON_BOOL(demo_run.build == BUILD_SANITIZE));
    if (is_gpu_bench()) add_ceilings();
    printf(",\n \"results\": [");
    for (int i = 0; i < demo_run.row_count; i++) {
        printf("%s\n", i > 0 ? "," : "");
        print_result(&demo_run.rows[i]);
    }
    printf("\n ]}\n");
}
