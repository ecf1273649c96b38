// Finds accesses that conflict, and reads of shared memory that nothing has written.
#ifndef EMU_RACES_H
#define EMU_RACES_H

#include "regions.h"
#include "sanitizer.h"

void races_start_grid(void);
void races_start_block(void);
void races_finish_block(void);
void races_barrier(void);
void races_warp_barrier(unsigned warp, unsigned lanes);

void races_check(Region *region, const void *address, size_t bytes, AccessKind kind,
                 const void *code);

// Must be called before another thread gets to run.
void races_settle(void);

void races_forget(Region *region);

#endif
