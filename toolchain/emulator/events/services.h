// What the runtime asks of a listener. An event only tells, so whatever changes a run is here.
// Each is null in an emulator that is built without its file.
#ifndef EMU_SERVICES_H
#define EMU_SERVICES_H

#include "support/vector_clock.h"

struct CopyRequest;

// checks/host_buffers.c cuts short a copy that overruns a host buffer, so that it does no damage.
__attribute__((weak)) void fit_copy_to_host_buffers(struct CopyRequest *request);

// profile/timeline.c replaces the time between two events with a card's, in a profiled run.
__attribute__((weak)) void estimate_elapsed_time(const Clock *start, const Clock *stop,
                                                 float *milliseconds);

#endif
