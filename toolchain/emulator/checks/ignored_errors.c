// Explains a call or a launch that failed, if the program never reads its error.
#include "runtime/call.h"

static void report_ignored(const CallFailure *failure) {
    call_mark_error_explained();
    if (!finding_begin(WARNING, failure->name ? "a CUDA call failed" : "a launch failed",
                       failure->place))
        return;
    finding_say("%s %s, and the program never read the error: %s (%s).",
                failure->name ? failure->name : failure->launch,
                failure->name ? "did nothing" : "did not run", cudaGetErrorString(failure->error),
                cudaGetErrorName(failure->error));
    finding_say("%s%s", failure->name ? "" : "The cause: ", failure->cause);
    finding_end(failure->name ? "Check every call's result, as HANDLE_ERROR does."
                              : "Check cudaGetLastError() after every launch.");
}

static void report_library_call(const char *reason) {
    if (!finding_begin(WARNING, "a library call failed", call_place())) return;
    finding_say("%s did nothing. %s", call_name(), reason);
    finding_end("Check the status that each call returns.");
}

LISTENER(.error_ignored = report_ignored, .library_call_failed = report_library_call);
