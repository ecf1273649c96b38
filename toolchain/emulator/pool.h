// Spreads the blocks of a grid over the CPU's cores.
#ifndef EMU_POOL_H
#define EMU_POOL_H

#include <emu/core.h>

// The cores that this process may use, or LADDER_THREADS.
int pool_worker_count(void);

// Returns when the whole grid has run. The caller holds the runtime's lock.
void pool_run(const EmuKernel *kernel, const EmuLaunch *launch);

#endif
