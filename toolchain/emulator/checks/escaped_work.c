// Reports work that runs at once, though its thread is capturing a graph.
#include "events/listener.h"
#include "runtime/operation.h"

static void report(const Work *work, const void *capture_began_at) {
    if (!work->name || !finding_begin(WARNING, "work that escapes a capture", work->place)) return;
    finding_say("%s%s ran at once, and is not in the graph that has been captured since %s.",
                work->kind, work->name, place_text(at_code(capture_began_at)).text);
    finding_end("Give it the captured stream, or first make its own wait for an event that is "
                "recorded in the capture.");
}

LISTENER(.work_escaped_capture = report);
