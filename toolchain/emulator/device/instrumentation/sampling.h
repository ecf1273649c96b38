// Runs a grid, and chooses which of its blocks are instrumented and which run at full speed.
//
// With --sanitize all are instrumented. With no flag, as many are as the budget allows.
#ifndef EMU_SAMPLING_H
#define EMU_SAMPLING_H

#include "device/threads/grid.h"

// Call it after announcing grid_starting. Returns the seconds that the whole grid takes at full
// speed, or 0 if no block ran so.
double sampling_run_grid(const Grid *grid, uint64_t earlier_launches);

// Says how many of the blocks that are left form the next group, given the groups so far.
// It may say 0, and then none of them is instrumented.
typedef uint64_t GroupSize(uint64_t groups_done, uint64_t blocks_left);

// From grid_starting, asks for a sample that does not depend on time. One block of each group is
// instrumented, and block_starting gives the group's size as its weight. Other blocks have weight
// 0.
void sampling_request(GroupSize *group_size);

// From here on, the blocks that are not instrumented do not run at all.
void sampling_leave_out_the_rest(void);

// Asks that the rest of the sampled grid run in order, so that its results are always the same.
void sampling_keep_order(void);

#endif
