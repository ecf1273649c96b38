// A shuffle from a lane that takes no part gives an undefined value. That is harmless unless the
// program uses it. So the block is run again with other values there, to see if its output changes.
#ifndef EMU_UNDEFINED_LANES_H
#define EMU_UNDEFINED_LANES_H

#include "base.h"

extern bool undefined_lanes_in_trial;

void undefined_lanes_start_block(void);

// The value to give. `why` completes "lane 20, which ...".
int64_t undefined_lanes_value(EmuSite site, uint3 thread, unsigned source_lane, const char *why);

// Call when the block has ended. It leaves memory and printed output as they were.
void undefined_lanes_try_others(uint64_t block_number, size_t printed_before);

// The same test, for a block that has read unwritten shared memory at `code`.
bool undefined_shared_matters(uint64_t block_number, size_t printed_before, const void *code);

// A trial that crashes, waits or runs on has used the value.
void undefined_lanes_end_trial_if_any(void);
void undefined_lanes_count_time(void);

#endif
