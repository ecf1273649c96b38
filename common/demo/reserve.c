// Decides, before anything is allocated, whether the problem fits.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "numbers.h"
#include "report.h"
#include "state.h"
#include "timer.h"

// The sanitizer keeps up to this many bytes of shadow for each byte that a kernel touches.
enum { SHADOW_PER_WORD_BYTE = 10, SHADOW_PER_PICTURE_BYTE = 40 };
enum { EMULATED_BENCH_ELEMENTS = 1 << 20, EMULATED_BENCH_TOKENS = 4, EMULATED_BENCH_BATCH = 64 };
enum { DEVICE_HEADROOM = 8 << 20 };

// The number after `label` in a file of the kernel's, or infinity.
static double number_in(const char *path, const char *label) {
    char line[256];
    double number = INFINITY;
    FILE *file = fopen(path, "r");
    while (file && fgets(line, sizeof line, file)) {
        char *start = line + strlen(label), *end;
        if (strncmp(line, label, strlen(label)) != 0) continue;
        const double read = strtod(start, &end);
        if (end > start) number = read;
    }
    if (file) fclose(file);
    return number;
}

static double host_bytes_available(void) {
    double bytes = 1024 * number_in("/proc/meminfo", "MemAvailable:");
    bytes = fmin(bytes, number_in("/sys/fs/cgroup/memory.max", "")); // a container's limit
    bytes = fmin(bytes, number_in("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    return bytes;
}

static double device_bytes_available(void) {
    size_t available = 0, total = 0;
    HANDLE_ERROR(cudaMemGetInfo(&available, &total));
    return (double)available - DEVICE_HEADROOM;
}

static bool halve_bench_size(void) {
    DemoSettings *settings = &demo_run.settings;
    if (!settings->bench || demo_run.size_given || settings->count < 4) return false;
    const bool keeps_width = has_one_side() || demo_run.demo->shape == DEMO_HEADS;
    if (!keeps_width) settings->width /= 2;
    if (settings->height > 1) settings->height /= 2;
    settings->depth /= 2;
    settings->count /= keeps_width ? 2 : 4;
    return true;
}

static void fit(double bytes_each, double available, const char *where) {
    while (bytes_each * (double)demo_run.settings.count > available)
        if (!halve_bench_size())
            demo_refuse("--size: %s need %s of %s memory, and %s is available; give a smaller %s",
                        report_size().text,
                        words_for_bytes(bytes_each * (double)demo_run.settings.count).text, where,
                        words_for_bytes(available).text,
                        demo_run.demo->shape == DEMO_TEXTS ? "size or model" : "size");
}

void demo_reserve(size_t host_bytes_each, size_t device_bytes_each) {
    if (demo_run.build == BUILD_GPU) {
        fit((double)device_bytes_each, device_bytes_available(), "GPU");
    } else {
        const size_t shadow = draws_picture() || device_bytes_each == 1 ? SHADOW_PER_PICTURE_BYTE
                                                                        : SHADOW_PER_WORD_BYTE;
        host_bytes_each += device_bytes_each * (demo_run.build == BUILD_SANITIZE ? 1 + shadow : 1);
        const DemoShape shape = demo_run.demo->shape;
        const size_t most = shape == DEMO_TOKENS  ? EMULATED_BENCH_TOKENS
                            : shape == DEMO_TEXTS ? EMULATED_BENCH_BATCH
                                                  : EMULATED_BENCH_ELEMENTS;
        while (demo_run.settings.count > most && halve_bench_size()) {
        }
    }
    fit((double)host_bytes_each, host_bytes_available(), "host");
    demo_run.device_bytes = (double)device_bytes_each * (double)demo_run.settings.count;

    // Now, while the device's memory is still empty.
    if (is_gpu_bench()) demo_run.ceilings = timer_measure_ceilings(device_bytes_available());
    console_progress("computing the CPU's reference");
}
