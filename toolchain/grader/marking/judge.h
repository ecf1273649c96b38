// The verdict on one run. It rests on the emulator's trace, and on the reference's result.
// What the answer printed, and its exit status, serve only to explain a failure.
#ifndef GRADER_JUDGE_H
#define GRADER_JUDGE_H

#include "confine.h"
#include "task.h"

typedef struct Verdict {
    const char *reason; // null if it passed
    const char *details;
    bool lesson_shows_it; // so that the lesson's own program would fail in the same way
    Trace trace;
} Verdict;

Verdict judge(const Task *task, const Trial *trial, const Ending *ending);

#endif
