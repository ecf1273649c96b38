// Decides whether the answer's own kernels made the result. Each function returns why not, or null.
#ifndef GRADER_AUTHORSHIP_H
#define GRADER_AUTHORSHIP_H

#include "sources.h"

const char *authorship_of_kernels(const Task *task, const Sources *sources, const Trace *trace);
const char *authorship_of_result(const Task *task, const Sources *sources, const Trial *trial,
                                 const Trace *trace);

// Whether the trial is so small that it needs no kernel.
bool trial_is_trivial(const Task *task, const Trial *trial);

// Whether the rules let a library do the work, and the answer uses it.
bool library_may_do_the_work(const Task *task, const Sources *sources);

// Thrust's kernels are no fault, since even a device_vector launches some. But nor do they count.
void authorship_drop_thrusts_work(const Task *task, const Sources *sources, Trace *trace);

#endif
