// __shared__ memory. Each worker has its own, and uses it again for each block.
#ifndef EMU_SHARED_H
#define EMU_SHARED_H

#include "region.h"

// Gives this worker's dynamic shared memory the size that the launch asked for.
void shared_start_block(size_t dynamic_bytes);
const Region *shared_dynamic_region(void);

// Sets every byte of this worker's shared memory.
void shared_fill(int byte);

// All the arrays of one worker, and so of the block that it runs.
typedef struct SharedMemory SharedMemory;
SharedMemory *shared_own(void);

// Makes the region if need be. A null array stands for the memory that the launch sizes.
Region *shared_region_of(SharedMemory *memory, const EmuSharedArray *array);

// Finds the array that is nearest to a pointer. Returns its region, or null if none is near.
const Region *shared_region_near(const SharedMemory *memory, const void *pointer,
                                 const EmuSharedArray **array);

#endif
