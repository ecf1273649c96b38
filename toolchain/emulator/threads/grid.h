// A launch that is running.
#ifndef EMU_GRID_H
#define EMU_GRID_H

#include "base.h"

typedef struct Grid {
    const EmuKernel *kernel;
    EmuLaunch launch;
    void *const *arguments;
    EmuRunner *run_fast, *run_checked; // the second may be null
    uint64_t block_count;
    unsigned most_resident; // blocks that the device would hold at once
    bool is_cooperative;
} Grid;

#endif
