// Chooses which of a grid's blocks are checked, which are profiled, and which run at full speed.
#ifndef EMU_SCHEDULE_H
#define EMU_SCHEDULE_H

#include "threads/grid.h"

void schedule_run(const Grid *grid, uint64_t earlier_launches);

#endif
