// Works out how long a block would take if nothing but latency held it up.
//
// A warp asks for several loads, and then waits for the slowest: that is one round. Its rounds and
// its instructions form a chain. Between two barriers, a block takes as long as its longest chain.
#ifndef EMU_CHAINS_H
#define EMU_CHAINS_H

#include "caches.h"

void chains_begin_launch(void);
void chains_add_cycles(unsigned warp, double cycles);
void chains_add_load(unsigned warp, Served served, bool starts_round, double weight);
void chains_meet_at_barrier(void);
void chains_end_block(double weight);

// In microseconds, on a GPU that holds `resident` blocks at once.
double chains_end_launch(double blocks, double resident, Origins from);

#endif
