// ./run assignment check and handout. Each returns the exit status.
#ifndef GRADER_AUTHORING_H
#define GRADER_AUTHORING_H

#include "task.h"

int authoring_check(Task *task);
int authoring_handout(const Task *task, const char *folder);

#endif
