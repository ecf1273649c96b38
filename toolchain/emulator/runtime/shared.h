// __shared__ memory. Each worker has its own, and uses it again for each block.
#ifndef EMU_SHARED_H
#define EMU_SHARED_H

#include "memory/regions.h"

// Sizes this worker's dynamic shared memory for a checked block.
void shared_start_block(void);
const Region *shared_dynamic_region(void);

// Sets every byte of this worker's shared memory.
void shared_fill(int byte);

#endif
