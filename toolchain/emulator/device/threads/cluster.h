// A cluster is a few blocks that run together, and may use each other's shared memory.
//
// Each has a worker of its own, and only one of them runs at a time. So they need no locks.
#ifndef EMU_CLUSTER_H
#define EMU_CLUSTER_H

#include "block.h"

// Each returns once all the blocks of the cluster have called it.
void cluster_join(uint64_t block_number);
void cluster_leave(void);

#endif
