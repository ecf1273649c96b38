// One thing to be marked: a lesson's exercise or drill, or an instructor's assignment.
#ifndef GRADER_TASK_H
#define GRADER_TASK_H

#include <stdint.h>

#include "counts.h"
#include "toolchain/support/exercises.h"
#include "trace.h"

enum { MAX_TRIALS = 64, MAX_GROUPS = 8, MAX_GOALS = 8, MAX_GOAL_TRIALS = 8, MAX_NEEDS = 6 };
enum { MAX_PENALTIES = 8 };

// Trials that earn their points together.
typedef struct Group {
    const char *name; // empty for a plain [result]
    double points;
    Tolerance tolerance; // an assignment's. A lesson's reference gives its own
    size_t trial_count;
} Group;

typedef struct Trial {
    const char *line; // as it was written, perhaps with ranges such as {1-9}
    bool is_hidden;
    size_t group;

    // Set by references_prepare.
    List arguments;
    const char *text; // the same, in one string
    Trace reference;
} Trial;

typedef struct Need {
    const Count *count;
    bool at_least;     // or else at most
    const char *limit; // a formula
} Need;

typedef struct Goal {
    const char *name;
    double points;
    Trial trials[MAX_GOAL_TRIALS];
    Need needs[MAX_NEEDS];
    size_t trial_count, need_count;
} Goal;

// What a kind of finding costs. Without one, an error fails the trial, and a note costs nothing.
typedef struct Penalty {
    const char *finding; // words of its first line
    double points;
    bool fails;
} Penalty;

typedef struct Rules {
    const char *host_may_finish; // a formula, or null
    const char *libraries;       // with spaces between them, or null if the rule is not given
    Penalty penalties[MAX_PENALTIES];
    size_t penalty_count;
} Rules;

typedef struct Limits {
    long seconds, memory_mb;
} Limits;

typedef struct Task {
    const char *name, *title;
    const char *folder;       // of its sources
    const char *answer;       // the name that an answer is compiled under, and that messages use
    const char *ladder;       // a lesson's main source, from the checkout. Null for an assignment
    const Exercise *exercise; // the same
    const char *architecture; // such as sm_90a, or null
    List files;               // an assignment's own headers and data
    List functions;           // those that an assignment's answer must define
    List may_launch;          // kernels that an answer may use although they are not its own
    Rules rules;
    Limits limits;
    Group groups[MAX_GROUPS];
    Trial trials[MAX_TRIALS]; // the hidden ones come last
    Goal goals[MAX_GOALS];
    Goal required; // what a lesson's answer must meet to pass. It may have no trial
    size_t group_count, trial_count, goal_count;
    const char *built; // the folder where references_prepare has put what answers are built with
    const char *hidden_name; // of the file with its hidden trials, or null
} Task;

static inline double task_points(const Task *task) {
    double points = 0;
    for (size_t i = 0; i < task->group_count; i++)
        points += task->groups[i].points;
    for (size_t i = 0; i < task->goal_count; i++)
        points += task->goals[i].points;
    return points;
}

static inline const char *task_file(const Task *task, const char *name) {
    return format("%s/%s", task->folder, name);
}

// The names that an assignment's folder gives a meaning.
#define ASSIGNMENTS_OWN_FILES                                                                      \
    "assignment.ini hidden.ini task.md trial.cu reference.cu starter.cu model.cu"

#endif
