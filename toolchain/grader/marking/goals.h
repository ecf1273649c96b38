// Compares a run's counts with a goal's limits.
#ifndef GRADER_GOALS_H
#define GRADER_GOALS_H

#include "task.h"

// Returns whether it is met, and adds a line for each need, with the source lines behind a miss.
bool goal_is_met(const Goal *goal, const Trial *trial, const Trace *trace, Text *feedback);

#endif
