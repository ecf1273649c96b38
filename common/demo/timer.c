#include "timer.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_SAMPLES = 1001, ALTERNATIONS = 51, CEILING_BYTES = 1 << 30 };

// About 50 us: long enough for the host to queue the events and the work behind it.
enum { SPIN_CYCLES = 100000 };

// A plan stops at `seconds`, or sooner once it has `enough` samples that agree within `spread`.
typedef struct Plan {
    double warm_up_seconds, seconds, spread;
    int least, enough;
} Plan;
static const Plan quick = {0, 0.1, 0.05, 1, 11}, careful = {0.03, 0.5, 0.005, 3, 101};
static const Plan emulated = {0, 0.02, INFINITY, 1, 3};

typedef void Work(Job *job);

// Behind the spinning kernel, the host's cost of launching is over before the clock starts.
static double sample_with_events(Work *work, Job *job) {
    static cudaEvent_t start, stop;
    if (!start) HANDLE_ERROR(cudaEventCreate(&start));
    if (!stop) HANDLE_ERROR(cudaEventCreate(&stop));
    if (demo_run.build == BUILD_GPU) demo_run.instruments->spin(SPIN_CYCLES);
    HANDLE_ERROR(cudaEventRecord(start, 0));
    work(job);
    HANDLE_ERROR(cudaEventRecord(stop, 0));
    HANDLE_ERROR(cudaEventSynchronize(stop));
    HANDLE_ERROR(cudaGetLastError());
    float milliseconds = 0;
    HANDLE_ERROR(cudaEventElapsedTime(&milliseconds, start, stop));
    return 1e3 * milliseconds;
}

static double sample_on_host(Work *work, Job *job) {
    const double start = console_seconds();
    work(job);
    return 1e6 * (console_seconds() - start);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Sorts the samples.
static Timing summarise(double *samples_us, int count) {
    qsort(samples_us, (size_t)count, sizeof *samples_us, ascending);
    const double median = (samples_us[(count - 1) / 2] + samples_us[count / 2]) / 2;
    const double middle_half = samples_us[count - 1 - count / 4] - samples_us[count / 4];
    return (Timing){median, median > 0 ? middle_half / median : 0, count};
}

static Timing measure(double (*sample)(Work *, Job *), Work *work, Job *job, Plan plan) {
    double samples[MAX_SAMPLES];
    for (const double end = console_seconds() + plan.warm_up_seconds; console_seconds() < end;)
        sample(work, job);
    const double end = console_seconds() + plan.seconds;
    for (int count = 1;; count++) {
        samples[count - 1] = sample(work, job);
        const bool must_stop =
            count == MAX_SAMPLES || (count >= plan.least && console_seconds() > end);
        if (!must_stop && count % plan.enough != 0) continue;
        const Timing timing = summarise(samples, count);
        if (must_stop || timing.spread < plan.spread) return timing;
    }
}

// Clocks and temperatures drift, so a ratio is fair only if its two sides are timed alternately.
static double speed_against(const DemoKernel *baseline, const Row *row, Job *job) {
    double own[ALTERNATIONS], other[ALTERNATIONS];
    const double end = console_seconds() + careful.seconds;
    int count = 0;
    sample_with_events(baseline->launch, job); // which may first set itself up
    for (; count < ALTERNATIONS && (count < careful.least || console_seconds() < end); count++) {
        other[count] = sample_with_events(baseline->launch, job);
        own[count] = sample_with_events(row->kernel->launch, job);
    }
    return summarise(other, count).median_us / summarise(own, count).median_us;
}

static void compare_with_baselines(Row *row, Job *job) {
    struct Against *next = row->against;
    for (const Row *other = demo_run.rows; other < demo_run.rows + demo_run.row_count; other++)
        if (other != row && has_traits(other->kernel, DEMO_BASELINE) && other->status != SKIPPED &&
            next < row->against + MAX_BASELINES)
            *next++ = (struct Against){other->kernel->name, speed_against(other->kernel, row, job)};
}

void demo_time(Job *job) {
    Row *row = demo_run.row;
    demo_run.job = job;
    if (row->status != PASSED || demo_run.rechecking) return;
    const bool bench = demo_run.settings.bench;
    const double steps = fmax(demo_run.steps_in_a_launch, 1);
    // An emulated time says little, so it is not worth a long wait for another.
    if (demo_run.build == BUILD_SANITIZE || demo_run.is_profiled ||
        (demo_run.build == BUILD_CPU && !bench &&
         demo_run.checked_run_seconds > emulated.seconds)) {
        row->timing = (Timing){1e6 * demo_run.checked_run_seconds / steps, 0, 1};
        return;
    }
    console_progress("timing %s", row->kernel->name);
    row->timing =
        measure(has_traits(row->kernel, DEMO_WITH_COPIES) ? sample_on_host : sample_with_events,
                row->kernel->launch, job,
                bench                         ? careful
                : demo_run.build == BUILD_GPU ? quick
                                              : emulated);
    row->timing.median_us /= steps;
    if (is_gpu_bench()) compare_with_baselines(row, job);
}

// ---- The ceilings

static struct {
    void *memory;
    size_t bytes;
    double operations;
} trial;

static void do_nothing(Job *unused) {
    (void)unused;
    demo_run.instruments->spin(0);
}

static void read_memory(Job *unused) {
    (void)unused;
    demo_run.instruments->read(trial.memory, trial.bytes);
}

static void write_memory(Job *unused) {
    (void)unused;
    HANDLE_ERROR(cudaMemsetAsync(trial.memory, 1, trial.bytes, 0));
}

static void multiply_and_add(Job *unused) {
    (void)unused;
    trial.operations = demo_run.instruments->multiply_add(demo_run.settings.multiprocessors);
}

static double seconds_for(Work *work) {
    return 1e-6 * measure(sample_with_events, work, NULL, careful).median_us;
}

Ceilings timer_measure_ceilings(double device_bytes_available) {
    console_progress("measuring the GPU's ceilings");
    trial.bytes = CEILING_BYTES;
    while ((double)trial.bytes > device_bytes_available)
        trial.bytes /= 2;
    HANDLE_ERROR(cudaMalloc(&trial.memory, trial.bytes));
    const double writing = seconds_for(write_memory), reading = seconds_for(read_memory);
    HANDLE_ERROR(cudaFree(trial.memory));
    const double computing = seconds_for(multiply_and_add);
    return (Ceilings){1e6 * seconds_for(do_nothing), (double)trial.bytes / fmin(writing, reading),
                      trial.operations / computing};
}
