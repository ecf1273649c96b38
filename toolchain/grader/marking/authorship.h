// Decides whether the answer's own kernels did the work. Each function returns why not, or null.
#ifndef GRADER_AUTHORSHIP_H
#define GRADER_AUTHORSHIP_H

#include "task.h"

const char *authorship_of_kernels(const Task *task, const Trace *trace);
const char *authorship_of_result(const Trial *trial, const Trace *trace);

// The loads and stores of all threads, and those that had to come one after another.
typedef struct Sharing {
    uint64_t accesses, in_sequence;
} Sharing;

Sharing sharing_of(const Trace *trace);
const char *authorship_of_work(Sharing sharing);

#endif
