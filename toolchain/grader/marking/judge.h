// The verdict on one run. It rests on the emulator's trace, and on the reference's result.
// What the answer printed, and its exit status, serve only to explain a failure.
#ifndef GRADER_JUDGE_H
#define GRADER_JUDGE_H

#include "program.h"

// One that has been built, in this folder.
typedef struct Answer {
    const Task *task;
    const Sources *sources;
    const char *folder;
} Answer;

typedef struct Verdict {
    const char *reason; // null if it passed
    const char *details;
    const char *first_wrong; // see program_draw
    bool is_over_a_cap;
    bool breaks_a_rule;   // and so costs every point, and not only its group's
    bool lesson_shows_it; // so that the lesson's own program would fail in the same way
    const char *findings[MAX_PENALTIES]; // the first that each penalty is for, or null
    Trace trace;
} Verdict;

// Runs the answer on the trial.
Verdict judge(const Answer *answer, const Trial *trial, Purpose purpose);

#endif
