// The run in progress, which the files of this folder share.
#ifndef LADDER_STATE_H
#define LADDER_STATE_H

#include "../base/choice.h"
#include "../base/console.h"
#include "../book/errors.h"
#include "demo.h"

enum { MAX_ROWS = 32, MAX_SIDE = 32768, MAX_MATRIX_SIDE = 500000, MAX_BASELINES = 3 };
#define MAX_ELEMENTS ((size_t)1 << 33)

typedef enum RowStatus { NOT_CHECKED, PASSED, FAILED, SKIPPED } RowStatus;

typedef struct Timing {
    double median_us, spread; // the middle half of the samples spans this share of the median
    int samples;
} Timing;

typedef struct Row {
    const DemoKernel *kernel;
    RowStatus status;
    char reason[256]; // unless it passed
    double max_error, tolerance;
    bool has_value, in_section, wrote_nothing;
    double value, reference;
    Timing timing;
    struct Against {
        const char *baseline;
        double speed;
    } against[MAX_BASELINES];
} Row;

typedef struct Ceilings {
    double launch_us, bytes_per_second, flops;
} Ceilings;

typedef struct Run {
    const Demo *demo;
    const DemoInstruments *instruments;
    DemoSettings settings;
    BuildKind build;
    bool is_profiled, runs_only_sample, is_in_summary;
    bool size_given, kernels_given;
    const char *size_text; // what followed --size, or null
    size_t result_width;   // 0 unless the example has said
    const char *result_name;

    const DemoKernel *kernels[MAX_ROWS]; // all that the example has
    bool cannot_run[MAX_ROWS];
    int kernel_count;
    Row rows[MAX_ROWS]; // those chosen
    int row_count;
    Row *row;
    bool rechecking;
    double launched_at, checked_run_seconds;
    Job *job;

    const char *section;
    size_t section_count;

    DemoLimit limit;
    double work, device_bytes;
    int steps_in_a_launch;
    const char *why_work;
    Ceilings ceilings;
} Run;

extern Run demo_run;

// Only such a run measures the ceilings, and reports against them.
static inline bool is_gpu_bench(void) {
    return demo_run.settings.bench && demo_run.build == BUILD_GPU;
}

// Tells the profile that the current step starts or ends, if its time takes in its copies.
void state_time_copies(bool is_starting);

// How --size gives several sides.
static inline const char *size_form(void) {
    switch (demo_run.demo->shape) {
    case DEMO_PRODUCT: return "MxNxK";
    case DEMO_ROWS: return "ROWSxCOLUMNS";
    case DEMO_TEXTS: return "BATCHxLENGTH";
    case DEMO_HEADS: return "BATCHxHEADSxLENGTHxWIDTH";
    default: return "WxH";
    }
}

static inline bool has_one_side(void) {
    return demo_run.demo->shape == DEMO_ARRAY || demo_run.demo->shape == DEMO_TOKENS;
}

static inline bool has_height_first(void) {
    const DemoShape shape = demo_run.demo->shape;
    return shape == DEMO_PRODUCT || shape == DEMO_ROWS || shape == DEMO_TEXTS;
}

static inline bool draws_picture(void) {
    return demo_run.demo->shape == DEMO_PICTURE || demo_run.demo->shape == DEMO_ANIMATION;
}

static inline bool has_traits(const DemoKernel *kernel, unsigned traits) {
    return (kernel->traits & traits) == traits;
}

#endif
