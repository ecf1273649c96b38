// __shared__ memory. Each worker has its own, and uses it again for each block.
#ifndef EMU_SHARED_H
#define EMU_SHARED_H

#include "region.h"

// Gives this worker's dynamic shared memory the size that the launch asked for.
void shared_start_block(size_t dynamic_bytes);
const Region *shared_dynamic_region(void);

// Sets every byte of this worker's shared memory.
void shared_fill(int byte);

#endif
