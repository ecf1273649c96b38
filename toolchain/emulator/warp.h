// Shuffles, votes and reductions across the 32 lanes of a warp.
#ifndef EMU_WARP_H
#define EMU_WARP_H

void warp_thread_finished(void);

// Called when no thread of the block can run. Wakes some, or ends with a diagnosis.
void warp_resolve_standstill(void);

#endif
