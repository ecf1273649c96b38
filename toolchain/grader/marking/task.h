// One thing to be marked: a lesson's exercise, or an instructor's assignment.
#ifndef GRADER_TASK_H
#define GRADER_TASK_H

#include <stdint.h>

#include "counts.h"
#include "trace.h"

enum { MAX_TRIALS = 64, MAX_GOALS = 8, MAX_NEEDS = 6 };

typedef struct Trial {
    const char *line; // as it was written, perhaps with ranges such as {1-9}
    bool is_hidden;

    // Set by references_prepare.
    List arguments;
    const char *text; // the same, in one string
    Trace reference;
} Trial;

typedef struct Need {
    const Count *count;
    bool at_least; // or else at most
    double limit;
} Need;

typedef struct Goal {
    const char *name;
    double points;
    Trial trial;
    Need needs[MAX_NEEDS];
    size_t need_count;
} Goal;

typedef struct Limits {
    long seconds, memory_mb;
} Limits;

typedef struct Task {
    const char *name, *title;
    const char *folder; // of its sources
    const char *answer; // the name that an answer is compiled under, and that messages use
    const char *ladder; // a lesson's main source, from the checkout. Null for an assignment
    List files;         // an assignment's own headers and data
    List may_launch;    // kernels that an answer may use although they are not its own
    double points;
    Tolerance tolerance; // an assignment's. A lesson's reference gives its own
    Limits limits;
    Trial trials[MAX_TRIALS];
    Goal goals[MAX_GOALS];
    size_t trial_count, goal_count;
    const char *built; // the folder where references_prepare has put what answers are built with
} Task;

static inline double task_points(const Task *task) {
    double points = task->points;
    for (size_t i = 0; i < task->goal_count; i++)
        points += task->goals[i].points;
    return points;
}

#endif
