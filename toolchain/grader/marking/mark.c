#include "mark.h"

#include <stdio.h>
#include <string.h>

#include "authorship.h"
#include "goals.h"
#include "judge.h"
#include "options.h"
#include "program.h"
#include "screen.h"

// One trial alone may be too small to share.
enum { ACCESSES_WORTH_SHARING = 1000 };

#define SET(field, text) snprintf(field, sizeof(field), "%s", text)

const char *outcome_name(Outcome outcome) {
    static const char *const names[] = {"unmarked",  "passed",  "failed",
                                        "untouched", "missing", "ambiguous"};
    return names[outcome];
}

double mark_points(const Task *task, const Mark *mark) {
    double points = mark->outcome == PASSED ? task->points : 0;
    for (size_t i = 0; i < task->goal_count; i++)
        points += mark->goals[i].is_met ? task->goals[i].points : 0;
    return points;
}

Mark mark_with_reason(Outcome outcome, const char *reason) {
    Mark mark = {.outcome = outcome};
    SET(mark.reason, reason);
    return mark;
}

static Mark failure(const char *reason, const char *details, const Trial *trial) {
    Mark mark = mark_with_reason(FAILED, reason);
    SET(mark.details, details);
    SET(mark.trial_text, trial ? trial->text : "");
    mark.trial_is_hidden = trial && trial->is_hidden;
    return mark;
}

static Verdict try_out(const Task *task, const Trial *trial, const char *folder, Purpose purpose) {
    const Ending ending = program_run(task, folder, &trial->arguments, purpose);
    return judge(task, trial, &ending);
}

static Mark mark_result(const Task *task, const char *source, const char *folder) {
    Sharing most = {0};
    const Trial *largest = task->trials;
    for (size_t i = 0; i < task->trial_count; i++) {
        const Trial *trial = &task->trials[i];
        if (options.trial && options.trial != (long)i + 1) continue;
        const Verdict verdict = try_out(task, trial, folder, FOR_RESULT);
        if (verdict.reason && screen_lacks_launch(source) &&
            !trace_first(&verdict.trace, EMU_ENTRY_LAUNCH))
            return mark_with_reason(UNTOUCHED, format("edit %s", task->answer));
        if (verdict.reason) {
            Mark mark = failure(verdict.reason, verdict.details, trial);
            mark.trial = (int)i + 1;
            mark.lesson_shows_it = verdict.lesson_shows_it;
            return mark;
        }
        const Sharing sharing = sharing_of(&verdict.trace);
        if (sharing.accesses <= most.accesses) continue;
        most = sharing;
        largest = trial;
    }
    const char *unshared =
        options.trial && most.accesses < ACCESSES_WORTH_SHARING ? NULL : authorship_of_work(most);
    return unshared ? failure(unshared, "", largest) : (Mark){.outcome = PASSED};
}

// Goals that have the same trial share its run.
static void mark_goals(const Task *task, const char *folder, Mark *mark) {
    Verdict verdicts[MAX_GOALS];
    for (size_t i = 0; i < task->goal_count; i++) {
        const Goal *goal = &task->goals[i];
        size_t same = 0;
        while (!equal(task->goals[same].trial.text, goal->trial.text))
            same++;
        verdicts[i] = same < i ? verdicts[same] : try_out(task, &goal->trial, folder, FOR_GOAL);
        Text feedback = {0};
        if (verdicts[i].reason)
            text_add_string(&feedback,
                            format("with %s, %s\n", goal->trial.text, verdicts[i].reason));
        else
            mark->goals[i].is_met = goal_is_met(goal, &verdicts[i].trace, &feedback);
        SET(mark->goals[i].feedback, feedback.bytes);
    }
}

Mark mark_answer(const Task *task, const char *source, const char *folder) {
    const char *objection = screen_objection(task->answer, source);
    if (objection) return failure(objection, "", NULL);
    const Rejection rejection = program_build_answer(task, folder, source);
    if (rejection.reason) return failure(rejection.reason, rejection.messages, NULL);
    Mark mark = mark_result(task, source, folder);
    if (mark.outcome == PASSED && !options.trial) mark_goals(task, folder, &mark);
    return mark;
}
