// Creates regions, and finds them by address. Callers hold the runtime's lock.
#ifndef EMU_REGION_TABLE_H
#define EMU_REGION_TABLE_H

#include "region.h"

// The longest pattern of a swizzle.
enum { SHARED_ALIGNMENT = 1024 };

// During a launch its host thread holds the runtime's lock, so workers take this one instead.
void region_table_lock(void);
void region_table_unlock(void);

// Each returns null when memory runs out. In an observed run, new memory is in the arena.
Region *region_allocate(size_t bytes, EmuMemoryKind kind);
Region *region_adopt(void *base, size_t bytes, EmuMemoryKind kind);
void region_release(Region *region);

// The live one that holds this byte, or that shares any with this range.
Region *regions_containing(const void *address);
Region *regions_overlapping(const void *start, size_t bytes);

// `visit` may release the region that it is given.
void regions_for_each(void (*visit)(Region *region));

#endif
