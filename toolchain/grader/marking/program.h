// Builds a task's program around an answer or the reference, and runs it on a trial.
#ifndef GRADER_PROGRAM_H
#define GRADER_PROGRAM_H

#include "confine.h"
#include "sources.h"

// Why nvcc is not asked about answers, or null if it is. program_find_nvcc finds that out.
extern const char *nvcc_lack;
void program_find_nvcc(void);

typedef struct Rejection {
    const char *reason, *messages; // both null if it was built
} Rejection;

// Each works in `folder`, which must be empty. The first also fills task->built.
Rejection program_build_reference(const Task *task, const char *folder);
Rejection program_build_answer(const Task *task, const char *folder, const Sources *sources);
Rejection program_ask_nvcc(const Task *task, const char *folder, const Sources *sources);

typedef enum Purpose { FOR_REFERENCE, FOR_RESULT, FOR_GOAL, FOR_CHECKER, FOR_DRAWING } Purpose;
Ending program_run(const Task *task, const char *folder, const List *arguments, Purpose purpose);

// `wrong` is for LADDER_WRONG, in trial/arrays.c, or null.
Ending program_draw(const Task *task, const char *folder, const Trial *trial, const char *wrong);

// Runs the trial's own checker on the results in this trace.
Ending program_check(const Task *task, const char *folder, const Trial *trial, const Trace *trace);

// Where program_build_reference must work, for program_check to find its program.
const char *program_reference_folder(const Task *task);

#endif
