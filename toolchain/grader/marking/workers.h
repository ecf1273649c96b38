// Runs jobs on all cores, each in a process of its own.
#ifndef GRADER_WORKERS_H
#define GRADER_WORKERS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Work {
    size_t count;
    void (*run)(size_t job, void *context);      // in the worker
    void (*finished)(size_t job, void *context); // here, however it ended. May be null
    void *context;
} Work;

// Returns whether every job ran to its end. After a signal to stop, it starts no more.
bool workers_run(Work work);

#endif
