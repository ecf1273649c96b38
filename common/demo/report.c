#include "report.h"

#include <stdio.h>

// A time within this many empty launches is mostly the launch.
enum { LAUNCH_BOUND = 3 };

static bool is_timed_on_gpu(const Row *row) {
    return demo_run.build == BUILD_GPU && row->status == PASSED && row->timing.median_us > 0;
}

Figures report_figures(const Row *row) {
    Figures figures = {0};
    if (!is_timed_on_gpu(row)) return figures;
    for (const Row *first = demo_run.rows;
         first < demo_run.rows + demo_run.row_count && figures.speedup == 0; first++)
        if (is_timed_on_gpu(first) &&
            (row->in_section ? first->in_section : first->kernel == demo_run.kernels[0]))
            figures.speedup = first->timing.median_us / row->timing.median_us;
    if (!demo_run.settings.bench || has_traits(row->kernel, DEMO_WITH_COPIES)) return figures;
    if (has_traits(row->kernel, DEMO_ONLY_FILLS) && demo_run.limit == DEMO_FLOPS)
        return figures; // a copy does none of the arithmetic
    figures.rate = demo_run.work / (1e-6 * row->timing.median_us);
    if (has_traits(row->kernel, DEMO_OTHER_CEILING)) return figures;
    figures.share =
        figures.rate / (demo_run.limit == DEMO_BYTES ? demo_run.ceilings.bytes_per_second
                                                     : demo_run.ceilings.flops);
    return figures;
}

Words report_size(void) {
    const DemoSettings *settings = &demo_run.settings;
    Words words;
    if (demo_run.demo->shape == DEMO_ARRAY)
        snprintf(words.text, sizeof words.text, "%.30s element%s",
                 words_for_count(settings->count).text, settings->count == 1 ? "" : "s");
    else if (demo_run.demo->shape == DEMO_TOKENS)
        snprintf(words.text, sizeof words.text, "token %zu", settings->count);
    else if (demo_run.demo->shape == DEMO_HEADS)
        snprintf(words.text, sizeof words.text, "%dx%dx%dx%d elements", settings->batch,
                 settings->heads, settings->height, settings->width);
    else if (settings->depth)
        snprintf(words.text, sizeof words.text, "%dx%dx%d products", settings->height,
                 settings->width, settings->depth);
    else if (has_height_first())
        snprintf(words.text, sizeof words.text, "%dx%d %s", settings->height, settings->width,
                 demo_run.demo->shape == DEMO_TEXTS ? "tokens" : "elements");
    else
        snprintf(words.text, sizeof words.text, "%dx%d %s", settings->width, settings->height,
                 draws_picture() ? "pixels" : "elements");
    return words;
}

const char *report_status(RowStatus status) {
    return status == PASSED ? "passed" : status == SKIPPED ? "skipped" : "failed";
}

// At up to twice its size, much of the data still stays there from one run to the next.
bool report_fits_in_l2(void) {
    int bytes = 0;
    HANDLE_ERROR(cudaDeviceGetAttribute(&bytes, cudaDevAttrL2CacheSize, 0));
    return demo_run.device_bytes <= 2.0 * bytes;
}

const char *report_bound(void) {
    static char sentence[512];
    const Row *best = NULL;
    for (const Row *row = demo_run.rows; row < demo_run.rows + demo_run.row_count; row++)
        if (report_figures(row).share > (best ? report_figures(best).share : 0)) best = row;
    if (!best) return "";
    if (best->timing.median_us < LAUNCH_BOUND * demo_run.ceilings.launch_us)
        snprintf(sentence, sizeof sentence,
                 "The launch bounds a problem this small: %s takes %.1f us, and an empty kernel "
                 "%.1f us.",
                 best->kernel->name, best->timing.median_us, demo_run.ceilings.launch_us);
    else
        snprintf(sentence, sizeof sentence,
                 "%s bounds this problem: %s, and %s reaches %.0f%% of that ceiling.",
                 demo_run.limit == DEMO_BYTES ? "Memory" : "Arithmetic", demo_run.why_work,
                 best->kernel->name, 100 * report_figures(best).share);
    return sentence;
}
