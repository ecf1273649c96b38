// Keeps track of the threads that wait at a block's __syncthreads.
#ifndef EMU_BARRIER_H
#define EMU_BARRIER_H

#include "block.h"

// Adds the threads to those that wait. Ends the program if those wait at another barrier.
void barrier_arrive(Row threads, EmuSite site, bool meets_any);

// Wakes the threads at the barrier once every thread still running is there.
void barrier_open_if_complete(void);

#endif
