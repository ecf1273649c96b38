// Builds one answer, runs it on every trial and goal, and gives it a mark.
#ifndef GRADER_MARK_H
#define GRADER_MARK_H

#include "task.h"

typedef enum Outcome { UNMARKED, PASSED, FAILED, UNTOUCHED, MISSING, AMBIGUOUS } Outcome;

typedef struct GoalMark {
    bool is_met;
    char feedback[2048];
} GoalMark;

// It holds no pointer, so that it can be saved as it is.
typedef struct Mark {
    Outcome outcome;
    char reason[1024], details[4096];
    char trial_text[256];
    int trial; // the one that shows the failure, counted from 1; or 0
    bool trial_is_hidden, lesson_shows_it;
    GoalMark goals[MAX_GOALS];
} Mark;

Mark mark_with_reason(Outcome outcome, const char *reason);

// Works in `folder`, which must be empty. The task's reference must be prepared.
Mark mark_answer(const Task *task, const char *source, const char *folder);

double mark_points(const Task *task, const Mark *mark);
const char *outcome_name(Outcome outcome);

#endif
