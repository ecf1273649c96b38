// A launch that is running.
#ifndef EMU_GRID_H
#define EMU_GRID_H

#include "support/vector_clock.h"

typedef struct Grid {
    const EmuKernel *kernel;
    EmuLaunch launch;
    void *const *arguments;
    EmuRunner *run_fast, *run_instrumented; // the second may be null
    uint64_t block_count;
    unsigned most_resident; // blocks that the device would hold at once
    bool is_cooperative;
    bool is_too_large_to_sample; // so within a budget, none of it is instrumented
    Stamp stamp;                 // its place in its stream
    dim3 cluster;                // its blocks, which are (1,1,1) in a launch with no clusters
    const char *parameter_names; // with a space after each, or null
    bool may_start_early;        // before the kernel ahead of it has ended
} Grid;

#endif
