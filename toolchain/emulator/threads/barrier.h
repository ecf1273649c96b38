// __syncthreads and its family.
#ifndef EMU_BARRIER_H
#define EMU_BARRIER_H

// Wakes the threads at the barrier once every thread still running is there.
void barrier_open_if_complete(void);

#endif
