// Finds a student's answer among files that are saved as students save them.
#ifndef GRADER_SUBMISSION_H
#define GRADER_SUBMISSION_H

#include "mark.h"

typedef struct Submission {
    const Task *task;
    const char *path; // null if there is none to choose
    Sources sources;  // none if the mark needs no run
    Mark mark;
    const char *drawing; // the file that one learner may open, or null
} Submission;

// `place` is where the files came from, for messages.
Submission submission_among(const Task *task, Bundle *bundle, const char *place, bool is_only_task);

// For one learner. `place` is a folder, an archive, or the answer's file.
Submission submission_find(const Task *task, const char *place, bool is_only_task);

// This file, with what it needs from beside it. An untouched starter is not usually run.
Submission submission_from(const Task *task, const char *path, bool runs_a_starter);

#endif
