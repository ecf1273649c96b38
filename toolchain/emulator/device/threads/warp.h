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
_Noreturn void warp_diagnose_standstill(void);

// A warp operation of any other kind. Each lane gives emu_warp EMU_COLLECTIVE and the address of a
// record that starts with this. Once all have, any `run` is called once. An absent lane's is null.
typedef struct Collective {
    void (*run)(struct Collective *const lanes[WARP_SIZE], unsigned group);
    bool needs_every_lane;
} Collective;

// Reports a collective that some lane has not come to, if there is one.
void warp_diagnose_stuck_collective(void);

// Completes "that thread ...", for one that is not running.
Phrase warp_whereabouts(unsigned thread);

#endif
