// Which of NVIDIA's libraries an answer uses, and whether the assignment's rules allow that.
#ifndef GRADER_LIBRARIES_H
#define GRADER_LIBRARIES_H

#include "task.h"

// Its name as the rules keep it, or null.
const char *library_named(const char *name);
const char *library_names(void);

bool library_is_listed(const Task *task, const char *name);

// "NAME:LINE: ..." if the source uses one that the rules leave out. Otherwise null.
const char *library_objection(const Task *task, const char *name, const char *source);

// One that the source uses, and whose work is not in the trace. Or null.
const char *library_untraced(const char *source);

#endif
