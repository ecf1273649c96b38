#include "parts.h"

#include <stdio.h>

static Part part_from(PartKind kind, const char *name, double points, const PartMark *mark) {
    return (Part){kind, name, mark->counts ? points : 0, kind == PENALTY ? 0 : points, mark};
}

Parts parts_of(const Submission *submission) {
    const Task *task = submission->task;
    const Mark *mark = &submission->mark;
    Parts parts = {0};
    for (size_t i = 0; i < task->group_count; i++)
        if (task->ladder || task->groups[i].trial_count)
            parts.items[parts.count++] =
                part_from(GROUP, *task->groups[i].name ? task->groups[i].name : "result",
                          task->groups[i].points, &mark->groups[i]);
    for (size_t i = 0; i < task->goal_count; i++)
        parts.items[parts.count++] =
            part_from(GOAL, task->goals[i].name, task->goals[i].points, &mark->goals[i]);
    for (size_t i = 0; i < task->rules.penalty_count; i++)
        if (mark->penalties[i].counts)
            parts.items[parts.count++] =
                part_from(PENALTY, task->rules.penalties[i].finding,
                          0 - task->rules.penalties[i].points, &mark->penalties[i]);
    return parts;
}

const char *part_outcome(const Part *part) {
    static const char *const words[][2] = {
        [GROUP] = {"failed", "passed"}, [GOAL] = {"missed", "met"}, [PENALTY] = {"", "found"}};
    return words[part->kind][part->mark->counts];
}

static const char *for_group(const Mark *mark, const PartMark *group) {
    static char words[sizeof *group + sizeof mark->details + 64];
    const bool has_own = *group->feedback;
    if (group->counts) return "Every trial passed.";
    if (has_own ? group->is_hidden : mark->trial_is_hidden)
        return "It passes the trials that you were given, but fails a hidden one.";
    const char *trial = has_own ? group->trial_text : mark->trial_text;
    snprintf(words, sizeof words, "%s%s%s: %s\n%s", outcome_name(mark->outcome),
             *trial ? " with " : "", trial, has_own ? group->feedback : mark->reason,
             has_own ? "" : mark->details);
    return words;
}

const char *part_for_student(const Submission *submission, const Part *part) {
    if (part->kind == GROUP) return for_group(&submission->mark, part->mark);
    if (part->kind == GOAL && submission->mark.outcome != PASSED)
        return "Only a right answer earns this.\n";
    if (!part->mark->is_hidden) return part->mark->feedback;
    return part->kind == GOAL
               ? "It meets this in the trials that you were given, but not in a hidden one."
               : "This was found in a hidden trial.";
}
