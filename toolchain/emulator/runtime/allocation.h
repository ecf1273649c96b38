// Allocation of device, managed and pinned memory.
#ifndef EMU_ALLOCATION_H
#define EMU_ALLOCATION_H

#include <stddef.h>

// Of the current device.
size_t allocation_total_bytes(void);
size_t allocation_used_bytes(void);
void allocation_reset(void);

struct Region;
void allocation_release(struct Region *region);

#endif
