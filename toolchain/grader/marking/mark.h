// Builds one answer, runs it on every trial and goal, and gives it a mark.
#ifndef GRADER_MARK_H
#define GRADER_MARK_H

#include "sources.h"

typedef enum Outcome { UNMARKED, PASSED, FAILED, UNTOUCHED, MISSING, AMBIGUOUS } Outcome;

// For a group of trials, a goal or a penalty.
typedef struct PartMark {
    bool counts;    // its points are earned, or for a penalty lost
    bool is_hidden; // the feedback is about a hidden trial
    char trial_text[256], feedback[3072];
} PartMark;

// It holds no pointer, so that it can be saved as it is.
typedef struct Mark {
    Outcome outcome;
    char reason[1024], details[4096];       // of the first failure
    char trial_text[256], drawn_trial[256]; // the second is empty if there is no drawing
    int trial;                              // the one that shows the failure, counted from 1; or 0
    bool is_rejected;                       // it was never run
    bool trial_is_hidden, lesson_shows_it, is_worth_drawing;
    PartMark groups[MAX_GROUPS], goals[MAX_GOALS], penalties[MAX_PENALTIES];
} Mark;

Mark mark_with_reason(Outcome outcome, const char *reason);

// Works in `folder`, which must be empty. The task's reference must be prepared. A failure
// may come with the page that draws it.
Mark mark_answer(const Task *task, const Sources *sources, const char *folder,
                 const char **drawing);

// nvcc's opinion alone: a rejection, or else a mark of zeros. It needs an empty folder too.
Mark mark_by_nvcc(const Task *task, const Sources *sources, const char *folder);

double mark_result_points(const Task *task, const Mark *mark);
double mark_points(const Task *task, const Mark *mark);
const char *outcome_name(Outcome outcome);

#endif
