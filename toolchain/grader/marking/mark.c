#include "mark.h"

#include <stdio.h>
#include <string.h>

#include "authorship.h"
#include "drawing.h"
#include "goals.h"
#include "judge.h"
#include "libraries.h"
#include "options.h"
#include "outline.h"
#include "screen.h"
#include "sharing.h"

enum { ACCESSES_WORTH_SHARING = 1000 };

#define SET(field, text) snprintf(field, sizeof(field), "%s", screen_restore(text))

const char *outcome_name(Outcome outcome) {
    static const char *const names[] = {"unmarked",  "passed",  "failed",
                                        "untouched", "missing", "ambiguous"};
    return names[outcome];
}

double mark_result_points(const Task *task, const Mark *mark) {
    double points = 0;
    for (size_t i = 0; i < task->group_count; i++)
        points += mark->groups[i].counts ? task->groups[i].points : 0;
    return points;
}

double mark_points(const Task *task, const Mark *mark) {
    double points = mark_result_points(task, mark);
    for (size_t i = 0; i < task->goal_count; i++)
        points += mark->goals[i].counts ? task->goals[i].points : 0;
    for (size_t i = 0; i < task->rules.penalty_count; i++)
        points -= mark->penalties[i].counts ? task->rules.penalties[i].points : 0;
    return points > 0 ? points : 0;
}

Mark mark_with_reason(Outcome outcome, const char *reason) {
    Mark mark = {.outcome = outcome};
    SET(mark.reason, reason);
    return mark;
}

static Mark failure(const char *reason, const char *details) {
    Mark mark = mark_with_reason(FAILED, reason);
    SET(mark.details, details);
    return mark;
}

static void set_failure(Mark *mark, const Task *task, const Trial *trial, const Verdict *verdict) {
    mark->outcome = FAILED;
    SET(mark->reason, verdict->reason);
    SET(mark->details, verdict->details);
    SET(mark->trial_text, trial->text);
    mark->trial = (int)(trial - task->trials) + 1;
    mark->trial_is_hidden = trial->is_hidden;
    mark->lesson_shows_it = verdict->lesson_shows_it;
    mark->is_worth_drawing = !verdict->is_over_a_cap && !verdict->breaks_a_rule;
}

static void set_part(PartMark *part, bool counts, const Trial *trial, const char *feedback) {
    part->counts = counts;
    part->is_hidden = trial->is_hidden;
    SET(part->trial_text, trial->text);
    SET(part->feedback, feedback);
}

// It fails them all, and takes the place of any failure before it.
static Mark broken_rule(const Task *task, const Trial *trial, const Verdict *verdict,
                        const Mark *so_far) {
    Mark mark = {0};
    set_failure(&mark, task, trial, verdict);
    for (size_t i = 0; i < task->group_count; i++)
        if (!so_far->groups[i].counts) mark.groups[i] = so_far->groups[i];
    return mark;
}

// A small trial alone, or a library's work, may leave too little to share.
static Mark mark_sharing(const Answer *answer, Sharing most, const Trial *largest,
                         const Mark *mark) {
    const bool may_be_small = options.trial || mark->outcome != PASSED ||
                              library_may_do_the_work(answer->task, answer->sources);
    const char *fault =
        may_be_small && most.accesses < ACCESSES_WORTH_SHARING ? NULL : sharing_fault(most);
    if (!fault) return *mark;
    Mark failed = failure(fault, "");
    SET(failed.trial_text, largest->is_hidden ? "" : largest->text);
    return failed;
}

static Mark mark_result(const Answer *answer) {
    const Task *task = answer->task;
    Mark mark = {.outcome = PASSED};
    for (size_t i = 0; i < task->group_count; i++)
        mark.groups[i].counts = true;
    Sharing most = {0};
    const Trial *largest = task->trials;
    for (const Trial *trial = task->trials; trial < task->trials + task->trial_count; trial++) {
        if (!mark.groups[trial->group].counts ||
            (options.trial && options.trial != trial - task->trials + 1))
            continue;
        const Verdict verdict = judge(answer, trial, FOR_RESULT);
        if (verdict.reason && screen_lacks_launch(answer->sources->items->text) &&
            !trace_first(&verdict.trace, EMU_ENTRY_LAUNCH))
            return mark_with_reason(UNTOUCHED,
                                    format("edit %s, which has no launch yet", task->answer));
        if (verdict.breaks_a_rule) return broken_rule(task, trial, &verdict, &mark);
        if (verdict.reason) {
            if (mark.outcome == PASSED) set_failure(&mark, task, trial, &verdict);
            set_part(&mark.groups[trial->group], false, trial,
                     format("%s\n%s", verdict.reason, verdict.details));
            continue;
        }
        for (size_t i = 0; i < task->rules.penalty_count; i++)
            if (verdict.findings[i] && !mark.penalties[i].counts)
                set_part(&mark.penalties[i], true, trial, verdict.findings[i]);
        const Sharing sharing = sharing_of(trial, &verdict.trace);
        if (sharing.accesses > most.accesses) most = sharing, largest = trial;
    }
    return mark_result_points(task, &mark) > 0 || mark.outcome == PASSED
               ? mark_sharing(answer, most, largest, &mark)
               : mark;
}

// Goals that have the same trial share its run. Each answer is marked in a process of its own.
static const Verdict *verdict_for_goal(const Answer *answer, const Trial *trial) {
    static struct {
        const char *line;
        Verdict verdict;
    } runs[MAX_GOALS * MAX_GOAL_TRIALS];
    size_t i = 0;
    while (runs[i].line && !equal(runs[i].line, trial->line))
        i++;
    if (!runs[i].line) runs[i].verdict = judge(answer, trial, FOR_GOAL);
    runs[i].line = trial->line;
    return &runs[i].verdict;
}

// The feedback is from the trial that it misses, or else from the first.
static void mark_goal(const Answer *answer, const Goal *goal, PartMark *mark) {
    for (const Trial *trial = goal->trials; trial < goal->trials + goal->trial_count; trial++) {
        const Verdict *verdict = verdict_for_goal(answer, trial);
        Text feedback = {0};
        if (verdict->reason) TEXT_PRINT(&feedback, "with %s, %s\n", trial->text, verdict->reason);
        const bool is_met =
            !verdict->reason && goal_is_met(goal, trial, &verdict->trace, &feedback);
        if (!is_met || trial == goal->trials) set_part(mark, is_met, trial, feedback.bytes);
        if (!is_met) return;
    }
}

// A right result is not enough for a lesson's answer, if it was asked to get there in some way.
static Mark held_to_its_task(const Answer *answer, const Mark *so_far) {
    const Exercise *exercise = answer->task->exercise;
    const char *reason = format("the result is right, but the task is %s", exercise->task);
    FOR_EACH_STRING (use, exercise->uses) {
        bool is_used = false;
        FOR_EACH (source, *answer->sources)
            is_used |= line_of_word(source->text, use) != 0;
        if (!is_used) return failure(reason, format("It does not use %s.", use));
    }
    PartMark part = {.counts = true};
    mark_goal(answer, &answer->task->required, &part);
    if (part.counts) return *so_far;
    const Trial *trial = answer->task->required.trials;
    const Verdict *verdict = verdict_for_goal(answer, trial);
    Mark mark = verdict->reason
                    ? failure(verdict->reason, verdict->details)
                    : failure(reason, format("With %s:\n%s", trial->line, part.feedback));
    SET(mark.trial_text, verdict->reason ? trial->text : format("%s --profile", trial->line));
    mark.lesson_shows_it = true;
    return mark;
}

static Mark rejected(const char *reason, const char *messages) {
    Mark mark = failure(reason, messages);
    mark.is_rejected = true;
    return mark;
}

static const char *objection_to(const Task *task, const Sources *sources) {
    const char *objection = NULL;
    for (size_t i = 0; i < sources->count && !objection; i++)
        objection = screen_objection(sources->items[i].name, sources->items[i].text)
                        ?: library_objection(task, sources->items[i].name, sources->items[i].text);
    return objection;
}

Mark mark_by_nvcc(const Task *task, const Sources *sources, const char *folder) {
    const Rejection rejection =
        objection_to(task, sources) ? (Rejection){0} : program_ask_nvcc(task, folder, sources);
    return rejection.reason ? rejected(rejection.reason, rejection.messages) : (Mark){0};
}

Mark mark_answer(const Task *task, const Sources *sources, const char *folder,
                 const char **drawing) {
    const char *objection = objection_to(task, sources);
    if (objection) return rejected(objection, "");
    const Rejection rejection = program_build_answer(task, folder, sources);
    if (rejection.reason) return rejected(rejection.reason, rejection.messages);
    const Answer answer = {task, sources, folder};
    Mark mark = mark_result(&answer);
    if (mark.is_worth_drawing && drawings_are_wanted()) {
        const DrawnTrial drawn = draw_smallest_failure(&answer);
        if ((*drawing = drawn.page)) SET(mark.drawn_trial, drawn.trial->text);
    }
    if (task->exercise && mark.outcome == PASSED && !options.trial)
        mark = held_to_its_task(&answer, &mark);
    for (size_t i = 0; i < task->goal_count && mark.outcome == PASSED && !options.trial; i++)
        mark_goal(&answer, &task->goals[i], &mark.goals[i]);
    return mark;
}
