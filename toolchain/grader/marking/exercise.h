// A lesson's exercise or drill, as a task to be marked.
#ifndef GRADER_EXERCISE_H
#define GRADER_EXERCISE_H

#include "task.h"

Task *exercise_task(const Exercise *exercise);

#endif
