// Allocation of device, managed and pinned memory.
#ifndef EMU_MEMORY_H
#define EMU_MEMORY_H

#include <stddef.h>

size_t memory_total_bytes(void);
void memory_release_all(void);

#endif
