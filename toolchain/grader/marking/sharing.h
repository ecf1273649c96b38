// Decides whether an answer's threads share the work.
#ifndef GRADER_SHARING_H
#define GRADER_SHARING_H

#include "task.h"

// Loads and stores: all of them, those that only repeat others, and those that had to come one
// after another.
typedef struct Sharing {
    uint64_t accesses, repeated, in_sequence;
} Sharing;

Sharing sharing_of(const Trial *trial, const Trace *trace);

// Why the work is not shared, or null. It gives away no size, since the trial may be hidden.
const char *sharing_fault(Sharing sharing);

#endif
