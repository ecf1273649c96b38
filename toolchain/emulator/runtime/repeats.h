// Skips a launch that would change nothing, as most of those in a timing loop would.
//
// A slow launch that comes again runs between a snapshot of memory and a comparison with it. If
// the two are equal, it is "idle": on that memory, this kernel with these arguments does nothing.
// From then on it is skipped whenever memory still equals the snapshot.
#ifndef EMU_REPEATS_H
#define EMU_REPEATS_H

#include "device/threads/grid.h"

// Returns true if the grid need not run. Otherwise, run it and call repeats_note_run.
bool repeats_skip(const Grid *grid);

// `seconds` is the time that the grid takes at full speed, or 0 if that is not known.
void repeats_note_run(const Grid *grid, double seconds);

// The time that the skipped launches would have taken. Events add it to the clock.
long long repeats_nanoseconds_skipped(void);

// For a change that kernels can see, and that is not in their memory.
void repeats_forget(void);

// For a listener that must hear every launch.
void repeats_never_skip(void);

#endif
