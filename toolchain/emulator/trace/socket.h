// Sends the run's trace to the grader. emu/trace.h has its format.
#ifndef EMU_SOCKET_H
#define EMU_SOCKET_H

#include <emu/trace.h>
#include <stdbool.h>

// Whether a grader started this program.
bool trace_is_wanted(void);

// Whether the harness has called emu_trace_launches.
bool trace_records_launches(void);

void trace_add(EmuEntryKind kind, const void *data, size_t bytes);

#endif
