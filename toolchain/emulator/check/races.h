// Finds accesses within one launch that conflict, and reads of what nothing has written.
#ifndef EMU_RACES_H
#define EMU_RACES_H

#include "access.h"
#include "memory/regions.h"

void races_start_grid(void);
void races_end_grid(void);
void races_start_block(uint64_t number);
const void *races_unwritten_shared_read(void); // the code of this block's first, or null
void races_forgive_unwritten_shared(void);
void races_end_block(void);
void races_drop_block(void);
void races_barrier(void);

void races_check(Region *region, const void *address, size_t bytes, AccessKind kind,
                 const void *code);

// Must be called before another thread gets to run.
void races_settle(void);

// Whether a checked block of this grid has used an atomic's result, or waited on a flag.
bool races_order_may_matter(void);

#endif
