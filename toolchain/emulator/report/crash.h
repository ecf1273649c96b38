// Turns a signal into a finding: one from a kernel, or from the host's touch of guarded memory.
#ifndef EMU_CRASH_H
#define EMU_CRASH_H

#include "finding.h"

// Call on each thread that runs kernels. The handler needs a stack of its own there, since the
// kernel's may be what overflowed.
void crash_watch(void);

_Noreturn void crash_report_division(Place place);

#endif
