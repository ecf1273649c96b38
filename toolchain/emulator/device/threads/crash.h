// Handles signals. A crash in a kernel becomes a finding, and one on the host is announced.
#ifndef EMU_CRASH_H
#define EMU_CRASH_H

#include "events/finding.h"

// Call on each thread that runs kernels. The handler needs a stack of its own there, since the
// kernel's may be what overflowed.
void crash_watch(void);

// For a listener of host_faulted or host_trapped that has dealt with the cause.
void crash_resume(void);

_Noreturn void crash_report_division(Place place);

#endif
