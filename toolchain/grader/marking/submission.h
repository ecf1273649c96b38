// Finds a student's answer among files that are saved as students save them.
#ifndef GRADER_SUBMISSION_H
#define GRADER_SUBMISSION_H

#include "mark.h"

typedef struct Submission {
    const Task *task;
    const char *path;   // null if there is none to choose
    const char *source; // as plain UTF-8. Null if the mark needs no run
    Mark mark;
} Submission;

// `place` is a student's folder, or a file that was handed in alone.
Submission submission_find(const Task *task, const char *place, bool is_only_task);

Submission submission_from(const Task *task, const char *path);

// Whether a file that lies among the students' folders could be an answer, or hold one.
bool submission_may_be(const char *path);

// A source file as plain UTF-8, or null if it is none.
const char *submission_text(const char *path);

#endif
