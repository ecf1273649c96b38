// ladder assignment check and handout. Each returns the exit status.
#ifndef GRADER_AUTHORING_H
#define GRADER_AUTHORING_H

#include "marking/task.h"

int authoring_check(Task *task);
int authoring_handout(const Task *task, const char *folder);

#endif
