// Shuffles, votes and reductions across the 32 lanes of a warp.
#ifndef EMU_WARP_H
#define EMU_WARP_H

#include "block.h"

// The threads are of one warp. Once woken, each has its result in its `value`.
void warp_arrive(Row threads, EmuStop stop);

void warp_threads_finished(Row threads, bool reached_end);

// Wakes one group of lanes that wait in __activemask, if there is any.
bool warp_answer_active_masks(void);

// Called when no thread of the block can run. Wakes some, or ends with a diagnosis.
void warp_resolve_standstill(void);

#endif
