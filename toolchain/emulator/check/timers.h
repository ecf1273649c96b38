// Timers that measure something other than what the program thinks.
#ifndef EMU_TIMERS_H
#define EMU_TIMERS_H

#include "clock.h"
#include "report/finding.h"

void timers_kernel_launched(const char *name, EmuSite site, Stamp stamp);
void timers_host_waited(bool by_copy);
void timers_host_clock_read(void);

// `is_finished`: the host has waited for both events.
void timers_events_read(bool is_finished, const void *recorded_at);
void timers_conclude(void);

#endif
