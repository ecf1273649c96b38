// Finds each trial's expected result, in a program that has no answer in it.
#ifndef GRADER_REFERENCE_H
#define GRADER_REFERENCE_H

#include "task.h"

// Fills in the tasks' trials, on all cores. Exits with a message if a reference does not work.
void references_prepare(Task **tasks, size_t count);

#endif
