#include "judge.h"

#include <signal.h>
#include <string.h>

#include "authorship.h"
#include "common/demo/mismatch.h"

static const char *why_it_ended_early(const Ending *ending, bool has_result) {
    if (ending->status > 128 && ending->status < 128 + NSIG)
        return format("it crashed, with status %d (%s)", ending->status,
                      strsignal(ending->status - 128));
    const char *last_words = ending->status == 0 ? "" : ending->messages;
    return format("it ended the program before the %s%s%.*s", has_result ? "last checks" : "check",
                  *last_words ? ": " : "", (int)strcspn(last_words, "\n"), last_words);
}

static void compare_results(const Task *task, const Trial *trial, Verdict *verdict) {
    const Entry *expected;
    for (size_t i = 0;
         !verdict->reason && (expected = trace_find_array(&trial->reference, ROLE_EXPECTED, i));
         i++) {
        const ArrayLabel *label = &expected->label;
        const Entry *result = trace_find_array(&verdict->trace, ROLE_RESULT, i);
        if (!result || result->bytes.size != expected->bytes.size) {
            verdict->reason = "its result is missing, or has the wrong size";
            return;
        }
        const Mismatch mismatch = mismatch_find(
            (Compared){label->type, result->bytes.data, expected->bytes.data,
                       expected->bytes.size / element_bytes(label->type), label->width,
                       task->ladder ? label->tolerance : task->tolerance});
        if (!mismatch.found.wrong) continue;
        const Entry *start = trace_array_for(&trial->reference, expected, ROLE_START);
        const bool is_unchanged =
            start && start->bytes.size == result->bytes.size &&
            memcmp(start->bytes.data, result->bytes.data, start->bytes.size) == 0;
        verdict->reason = format(
            "%s%s%s", label->name, *label->name ? ": " : "",
            is_unchanged ? "it is as it started: the result was never written, or never copied back"
                         : mismatch.summary);
        verdict->details = format("%s", mismatch.first);
        // For a sum, the launch may have loosened the lesson's own tolerance.
        verdict->lesson_shows_it = label->type != ELEMENT_SUM;
    }
}

Verdict judge(const Task *task, const Trial *trial, const Ending *ending) {
    Verdict verdict = {.details = ending->messages, .trace = trace_read(ending->sent, ending->key)};
    const Trace *trace = &verdict.trace;
    const Entry *error = trace_first(trace, EMU_ENTRY_ERROR);
    const bool has_result = trace_find_array(trace, ROLE_RESULT, 0) != NULL;
    if (trace->is_forged) {
        verdict.reason = "it wrote to the grader's own channel";
    } else if (error) {
        verdict.reason = error->bytes.data;
        verdict.lesson_shows_it = true;
    } else if (ending->breach) {
        verdict.reason = ending->breach;
    } else if (!has_result || !trace_first(trace, EMU_ENTRY_END)) {
        verdict.reason = why_it_ended_early(ending, has_result);
    } else if (!(verdict.reason = authorship_of_kernels(task, trace))) {
        compare_results(task, trial, &verdict);
        if (!verdict.reason) verdict.reason = authorship_of_result(trial, trace);
    }
    return verdict;
}
