// An extension of PyTorch must launch in PyTorch's current stream, and respect a tensor's layout.
#include <emu/foreign_work.h>

#include "device/threads/grid.h"
#include "events/finding.h"
#include "events/listener.h"
#include "runtime/call.h"

typedef struct Launch {
    const char *kernel; // null for none
    EmuSite site;
    const char *caller; // may be null
} Launch;

static const char *caller;

void emu_foreign_caller(const char *place) {
    caller = place;
}

static void name_caller(const Launch *launch) {
    if (launch->caller) finding_say("The extension was called at %s.", launch->caller);
}

// Both are since the last wait, and only while the current stream is not the default one.
static bool operator_is_pending;
static Launch stray;

// The pointers that the latest launches were given.
static struct {
    const void *pointer;
    Launch launch;
} given[256];
static size_t given_count;

static void report_stray(const char *what_follows) {
    if (finding_begin_for(WARNING, "launch on the wrong stream", at_site(stray.site),
                          (Culprit){0})) {
        finding_say("%s goes into the default stream, but PyTorch's current stream is another.",
                    stray.kernel);
        finding_say("So it may run %s.", what_follows);
        name_caller(&stray);
        finding_end("Launch it with <<<blocks, threads, 0, at::cuda::getCurrentCUDAStream()>>>.");
    }
    stray.kernel = NULL;
}

static void start_grid(const Grid *grid) {
    const Launch launch = {grid->kernel->name, grid->launch.site, caller};
    for (unsigned i = 0; i < grid->kernel->parameter_count; i++) {
        if (!grid->kernel->parameters[i].target.bytes) continue;
        const size_t next = given_count++ % COUNT_OF(given);
        given[next].pointer = *(void **)grid->arguments[i];
        given[next].launch = launch;
    }
    if (grid->launch.stream || !*emu_foreign_stream()) return;
    stray = launch;
    if (operator_is_pending) report_stray("before the operators that make its inputs");
}

static void start_operator(void) {
    operator_is_pending = *emu_foreign_stream() != NULL;
    if (operator_is_pending && stray.kernel)
        report_stray("after the operators that use its results");
}

static void forget_both(void) {
    operator_is_pending = false;
    stray.kernel = NULL;
}

// A copy or a free waits for the default stream, and not for PyTorch's.
static void note_wait(bool is_implied) {
    operator_is_pending &= is_implied;
    stray.kernel = NULL;
}

void emu_report_view(const void *start, const char *layout) {
    API_ENTER("a tensor", true);
    const Launch *launch = NULL;
    for (size_t i = given_count - LESSER(given_count, COUNT_OF(given)); i < given_count; i++)
        if (given[i % COUNT_OF(given)].pointer == start)
            launch = &given[i % COUNT_OF(given)].launch;
    if (!launch || !finding_begin(NOTE, "a tensor that is not contiguous", at_site(launch->site)))
        return;
    finding_say("%s is given the data_ptr() of a view with %s.", launch->kernel, layout);
    finding_say(
        "Its elements do not lie row after row, and a contiguous copy gives another result.");
    name_caller(launch);
    finding_end("Take x = x.contiguous() first, or index with x.stride(0) and the rest.");
}

LISTENER(.grid_starting = start_grid, .foreign_work_starting = start_operator,
         .host_waited = note_wait, .stream_waited = forget_both);
