// Samples within a block that runs for long, by counting only some iterations of its loops.
//
// Once the block has had its share of counting, a loop that gets further than it ever has is
// thinned from there on: runs of iterations are counted, and each stands for those around it.
#ifndef EMU_THINNING_H
#define EMU_THINNING_H

#include "device/threads/call_stack.h"

void thinning_begin_block(void);

// Sets the weight of the iteration that is starting. Returns whether the loop is being thinned.
// With `is_to_skip`, the iterations that are not counted need not run.
bool thinning_begin_iteration(Frame *loop, bool is_over_budget, bool is_to_skip);

// Threads that signal each other must all run every iteration, even under --sample-only.
void thinning_forbid_skipping(void);

#endif
