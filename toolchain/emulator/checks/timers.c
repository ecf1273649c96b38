// Reports a timer that is read before the host has waited for the work that it should measure.
#include <string.h>

#include "device/threads/grid.h"
#include "events/source_line.h"
#include "runtime/call.h"
#include "runtime/streams.h"

typedef struct Launched {
    const char *name;
    EmuSite site;
    Stamp stamp;
} Launched;

static bool clock_was_read, uses_events;
static Launched since_last_read; // the latest kernel

// A program may time the launch on purpose. It shows that by waiting, and reading the clock again.
static struct {
    enum { NONE, SUSPECTED, THEN_WAITED, THEN_COPIED } state;
    Backtrace backtrace;
    Launched kernel;
} early_stop;

static void say_times_mean_nothing(void) {
    static bool said;
    if (!said && !emu_settings.is_example && !emu_settings.profile && !emu_settings.card)
        tell("this time is the CPU's, and says nothing about a GPU. For an estimate, set "
             "LADDER_CARD=h100. To see what makes a kernel slow, set LADDER_PROFILE=1.");
    said = true;
}

// The clock is often read in a helper. The line to mend is the one that comes after the launch.
static Place line_that_stops(void) {
    EmuSite lines[8], launch = early_stop.kernel.site;
    const size_t count = source_lines_of_backtrace(&early_stop.backtrace, lines, COUNT_OF(lines));
    for (size_t i = 0; i < count; i++)
        if (lines[i].line >= launch.line &&
            strcmp(basename(lines[i].file), basename(launch.file)) == 0)
            return at_site(lines[i]);
    return at_site(count ? lines[0] : launch);
}

static void report_early_stop(void) {
    if (early_stop.state != NONE && !uses_events &&
        finding_begin(WARNING, "timer stopped before the wait", line_that_stops())) {
        finding_say("Kernel %s, launched at %s, may still be running. With a GPU this times only "
                    "the launch.",
                    early_stop.kernel.name, place_text(at_site(early_stop.kernel.site)).text);
        finding_end("Call cudaDeviceSynchronize() before reading the clock, or time the kernel "
                    "with events.");
    }
    early_stop.state = NONE;
}

static void on_launch(const Grid *grid) {
    if (early_stop.state >= THEN_WAITED) report_early_stop();
    if (clock_was_read)
        since_last_read = (Launched){grid->kernel->name, grid->launch.site, grid->stamp};
}

static void on_wait(bool by_copy) {
    if (early_stop.state != NONE && early_stop.state != THEN_COPIED)
        early_stop.state = by_copy ? THEN_COPIED : THEN_WAITED;
}

static void on_clock_read(void) {
    clock_was_read = true;
    if (!since_last_read.name && early_stop.state != THEN_WAITED) return;
    runtime_lock();
    if (early_stop.state == THEN_WAITED) early_stop.state = NONE;
    if (since_last_read.name) say_times_mean_nothing();
    if (early_stop.state == NONE && !host_has_waited_for(since_last_read.stamp))
        early_stop = (__typeof__(early_stop)){SUSPECTED, backtrace_here(), since_last_read};
    since_last_read = (Launched){0};
    runtime_unlock();
}

static void on_elapsed_time(bool is_finished, const void *recorded_at) {
    uses_events = true;
    if (!is_finished &&
        finding_begin(WARNING, "event read before it is waited for", call_place())) {
        finding_say("The work before the event, recorded at %s, may still be running. A GPU then "
                    "gives cudaErrorNotReady, and no time.",
                    place_text(at_code(recorded_at)).text);
        finding_end("Call cudaEventSynchronize on the later event first.");
    }
    say_times_mean_nothing();
}

LISTENER(.grid_starting = on_launch, .host_waited = on_wait, .host_clock_read = on_clock_read,
         .elapsed_time_read = on_elapsed_time, .program_ending = report_early_stop);
