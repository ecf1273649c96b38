// Turns a trial's line into a program's arguments.
#ifndef GRADER_TRIALS_H
#define GRADER_TRIALS_H

#include "task.h"

// The text with a number in place of each {LEAST-MOST}. Null if a range is malformed.
const char *trial_expand(const char *text, uint64_t seed);

void trial_settle(const Task *task, Trial *trial, uint64_t seed);

#endif
