// Sentences that several reports share. Each lasts until the next call of its function.
#ifndef GRADER_WORDS_H
#define GRADER_WORDS_H

#include "../marking/marking.h"

// How the answers were run.
const char *words_for_isolation(void);
const char *words_for_nvcc(void);

// A command that shows a failure again. Empty if the answer did not fail.
const char *words_for_command(const Student *student, const Submission *submission);

// The files of a student's that no task used, as many as fit in a spreadsheet's cell.
const char *words_for_unused(const Student *student);

#endif
