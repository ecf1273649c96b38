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
        if (trace_array_for(&trial->reference, expected, ROLE_CHECKED)) continue;
        const Mismatch mismatch = mismatch_find(
            (Compared){label->type, result->bytes.data, expected->bytes.data,
                       expected->bytes.size / element_bytes(label->type), label->sides,
                       task->ladder ? label->tolerance : task->groups[trial->group].tolerance});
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
        verdict->first_wrong =
            format("%zu %zu %s%s%s", i, *mismatch.found.first_wrong * element_bytes(label->type),
                   label->name, *label->name ? ": " : "", mismatch_in_full(&mismatch));
        // For a sum, the launch may have loosened the lesson's own tolerance.
        verdict->lesson_shows_it = label->type != ELEMENT_SUM;
    }
}

static const char *ask_the_checker(const Answer *answer, const Trial *trial, const Trace *results) {
    const Ending ending = program_check(answer->task, answer->folder, trial, results);
    const Trace trace = trace_read(ending.sent, ending.key);
    const Entry *fault = trace_find_array(&trace, ROLE_FAULT, 0);
    if (fault) return fault->bytes.data;
    if (ending.status == 0 && !ending.breach) return NULL;
    return "the assignment's checker could not follow its result. Look for elements that were "
           "never written, or are out of range";
}

// Returns the first finding that fails the trial. One that ended the run always does.
static const char *weigh_findings(const Rules *rules, Verdict *verdict) {
    const char *last_error = NULL;
    FOR_EACH (entry, verdict->trace) {
        if (entry->kind != EMU_ENTRY_ERROR && entry->kind != EMU_ENTRY_NOTE) continue;
        const char *finding = entry->bytes.data, *fault = strrchr(finding, ':') ?: finding;
        size_t i = 0;
        while (i < rules->penalty_count && !strstr(fault, rules->penalties[i].finding))
            i++;
        if (i < rules->penalty_count ? rules->penalties[i].fails : entry->kind == EMU_ENTRY_ERROR)
            return finding;
        if (i < rules->penalty_count && !verdict->findings[i]) verdict->findings[i] = finding;
        if (entry->kind == EMU_ENTRY_ERROR) last_error = finding;
    }
    return trace_first(&verdict->trace, EMU_ENTRY_END) ? NULL : last_error;
}

static void judge_results(const Answer *answer, const Trial *trial, Verdict *verdict) {
    const Task *task = answer->task;
    const Trace *trace = &verdict->trace;
    verdict->reason = authorship_of_kernels(task, answer->sources, trace);
    verdict->breaks_a_rule = verdict->reason != NULL;
    if (!verdict->reason) compare_results(task, trial, verdict);
    if (!verdict->reason && trace_find_array(&trial->reference, ROLE_CHECKED, 0))
        verdict->reason = ask_the_checker(answer, trial, trace);
    if (verdict->reason && !trace_first(trace, EMU_ENTRY_LAUNCH))
        verdict->reason = format("%s, and it launched no kernel of its own", verdict->reason);
    if (verdict->reason) return;
    verdict->reason = authorship_of_result(task, answer->sources, trial, trace);
    verdict->breaks_a_rule = verdict->reason != NULL;
}

Verdict judge(const Answer *answer, const Trial *trial, Purpose purpose) {
    const Ending ending = program_run(answer->task, answer->folder, &trial->arguments, purpose);
    Verdict verdict = {.details = ending.messages,
                       .is_over_a_cap = ending.breach != NULL,
                       .trace = trace_read(ending.sent, ending.key)};
    authorship_drop_thrusts_work(answer->task, answer->sources, &verdict.trace);
    const char *finding = weigh_findings(&answer->task->rules, &verdict);
    const bool has_result = trace_find_array(&verdict.trace, ROLE_RESULT, 0) != NULL;
    if (verdict.trace.is_forged) {
        verdict.reason = "it wrote to the grader's own channel";
        verdict.breaks_a_rule = true;
    } else if (finding) {
        verdict.reason = finding;
        verdict.lesson_shows_it = true;
    } else if (ending.breach) {
        verdict.reason = ending.breach;
    } else if (!has_result || !trace_first(&verdict.trace, EMU_ENTRY_END)) {
        verdict.reason = why_it_ended_early(&ending, has_result);
    } else {
        judge_results(answer, trial, &verdict);
    }
    return verdict;
}
