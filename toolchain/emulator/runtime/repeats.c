#include "repeats.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "device/memory/region_table.h"
#include "device/memory/snapshot.h"
#include "events/listener.h"

// A launch is worth skipping if it takes this long, and longer than comparing memory at this rate.
static const double LEAST_SECONDS = 0.002, BYTES_A_SECOND = 2e9;

enum { MOST_REMEMBERED = 64 };

// A kernel with one shape and one set of arguments.
typedef struct Repeat {
    const EmuKernel *kernel;
    EmuLaunch launch;
    char *arguments; // their bytes, one after another
    double seconds;
    uint64_t runs; // since it was last found idle
    bool is_idle;  // on the memory of the snapshot
} Repeat;

static Repeat repeats[MOST_REMEMBERED];
static size_t repeats_made;

static enum { NEVER, WHEN_IT_PAYS, ALWAYS } policy;
static bool is_forbidden;

// Of the grid that is running.
static Repeat *running;
static bool is_on_trial;
static _Atomic bool used_the_outside;

static struct {
    uint64_t launches;
    double seconds;
    const char *kernel;
    bool has_other_kernels;
} skipped;

// ---- Telling launches apart

// A snapshot does not cover the host's own memory.
static bool is_given_host_memory(const Grid *grid) {
    for (unsigned i = 0; i < grid->kernel->parameter_count; i++) {
        const EmuParameter *parameter = &grid->kernel->parameters[i];
        const void *pointer = parameter->target.bytes ? *(void *const *)grid->arguments[i] : NULL;
        if (parameter->bytes == 0 || (pointer && !regions_containing(pointer))) return true;
    }
    return false;
}

static bool is_same_shape(dim3 a, dim3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_same_launch(const Repeat *repeat, const Grid *grid) {
    if (repeat->kernel != grid->kernel || !is_same_shape(repeat->launch.grid, grid->launch.grid) ||
        !is_same_shape(repeat->launch.block, grid->launch.block) ||
        repeat->launch.shared_bytes != grid->launch.shared_bytes)
        return false;
    const char *kept = repeat->arguments;
    for (unsigned i = 0; i < grid->kernel->parameter_count; i++) {
        const size_t bytes = grid->kernel->parameters[i].bytes;
        if (memcmp(kept, grid->arguments[i], bytes) != 0) return false;
        kept += bytes;
    }
    return true;
}

static Repeat *find(const Grid *grid) {
    for (size_t i = 0; i < LESSER(repeats_made, MOST_REMEMBERED); i++)
        if (is_same_launch(&repeats[i], grid)) return &repeats[i];
    return NULL;
}

// It takes the place of the oldest.
static Repeat *remember(const Grid *grid) {
    Repeat *repeat = &repeats[repeats_made++ % MOST_REMEMBERED];
    free(repeat->arguments);
    *repeat = (Repeat){.kernel = grid->kernel, .launch = grid->launch};
    size_t used = 0, capacity = 0;
    for (unsigned i = 0; i < grid->kernel->parameter_count; i++) {
        const size_t bytes = grid->kernel->parameters[i].bytes;
        repeat->arguments = grown(repeat->arguments, &capacity, used + bytes, 1);
        memcpy(repeat->arguments + used, grid->arguments[i], bytes);
        used += bytes;
    }
    return repeat;
}

// ---- Skipping

void repeats_forget(void) {
    snapshot_drop();
    for (size_t i = 0; i < MOST_REMEMBERED; i++)
        repeats[i].is_idle = false;
}

// A simulation repeats a launch that is never idle, so each trial waits twice as long as the last.
static bool deserves_trial(const Repeat *repeat) {
    return policy == ALWAYS || ((repeat->runs & (repeat->runs - 1)) == 0 && repeat->runs > 0 &&
                                repeat->seconds * BYTES_A_SECOND > (double)snapshot_bytes_needed());
}

static void count_skipped(const Repeat *repeat) {
    if (skipped.launches++ == 0) skipped.kernel = repeat->kernel->name;
    skipped.has_other_kernels |= strcmp(skipped.kernel, repeat->kernel->name) != 0;
    skipped.seconds += repeat->seconds;
}

bool repeats_skip(const Grid *grid) {
    running = find(grid);
    is_on_trial = false;
    if (!running || (!running->is_idle && !deserves_trial(running)) || is_given_host_memory(grid))
        return false;
    if (!snapshot_matches()) {
        repeats_forget();
        if (!deserves_trial(running) || !snapshot_take()) return false;
    }
    if (running->is_idle) {
        count_skipped(running);
        return true;
    }
    is_on_trial = true;
    used_the_outside = false;
    return false;
}

void repeats_note_run(const Grid *grid, double seconds) {
    if (!running) {
        if (policy == NEVER || is_forbidden || (policy != ALWAYS && seconds < LEAST_SECONDS) ||
            is_given_host_memory(grid))
            return;
        running = remember(grid);
    }
    if (seconds > 0) running->seconds = seconds;
    running->runs++;
    if (!is_on_trial) return;
    if (!snapshot_matches()) {
        repeats_forget();
    } else if (!used_the_outside) {
        running->is_idle = true;
        running->runs = 0;
    }
}

long long repeats_nanoseconds_skipped(void) {
    return (long long)(skipped.seconds * 1e9);
}

// ---- The start and the end of a run

void repeats_never_skip(void) {
    is_forbidden = true;
}

static void report(void) {
    if (skipped.launches == 0) return;
    tell("skipped %" PRIu64 " %s of %s%s that would have changed nothing. Events count the %.3f s "
         "saved, and the host's clocks do not. LADDER_SKIP=0 runs them all.",
         skipped.launches, skipped.launches == 1 ? "launch" : "launches", skipped.kernel,
         skipped.has_other_kernels ? " and others" : "", skipped.seconds);
}

// Whoever checks, measures or debugs a program wants every launch to run.
static bool is_wanted(void) {
    const char *setting = getenv("LADDER_SKIP") ?: "";
    if (*setting && strcmp(setting, "0") != 0 && strcmp(setting, "1") != 0)
        refuse_usage("LADDER_SKIP: '%s' is not accepted; give 0 or 1", setting);
    if (*setting == '0' || emu_settings.checks == EMU_ALL_CHECKS || emu_settings.profile ||
        emu_settings.card || emu_settings.is_example || emu_settings.devices || is_under_debugger())
        return false;
    policy = *setting ? ALWAYS : WHEN_IT_PAYS;
    return true;
}

static void start(void) {
    atexit(report);
}

static void note_clock(void) {
    used_the_outside = true;
}

static void note_printing(const char *argument_kinds, const char *format, const void *code) {
    (void)argument_kinds, (void)format, (void)code;
    used_the_outside = true;
}

LISTENER(.is_wanted = is_wanted, .kernel_printing = note_printing, .kernel_clock_read = note_clock,
         .program_starting = start);
