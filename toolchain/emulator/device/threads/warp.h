// Shuffles, votes and reductions across the 32 lanes of a warp.
#ifndef EMU_WARP_H
#define EMU_WARP_H

#include "block.h"

// Returns the record that holds the result once the thread is woken.
const LaneCall *warp_arrive(Thread *thread, LaneCall call);

void warp_thread_finished(void);

// Wakes one group of lanes that wait in __activemask, if there is any.
bool warp_answer_active_masks(void);

// Called when no thread of the block can run. Wakes some, or ends with a diagnosis.
void warp_resolve_standstill(void);

#endif
