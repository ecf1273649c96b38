// Every piece of memory that a kernel may touch, by address. Callers hold the runtime's lock.
#ifndef EMU_REGIONS_H
#define EMU_REGIONS_H

#include <emu/core.h>

typedef struct Region {
    char *base;
    size_t bytes;
    EmuMemoryKind kind;
    const char *name;        // of a variable; null for an allocation
    bool freed;              // only the sanitizer keeps a freed region
    struct History *history; // of accesses: see races.c
    unsigned granule_shift;
} Region;

// Returns null when memory runs out.
Region *regions_add(void *base, size_t bytes, EmuMemoryKind kind, const char *name);
void regions_remove(Region *region);

Region *regions_containing(const void *address);
Region *regions_nearest(const void *address);

// In order of address; null past the last.
Region *regions_at(size_t position);

static inline bool region_holds(const Region *region, const void *address, size_t bytes) {
    const size_t offset = (uintptr_t)address - (uintptr_t)region->base;
    return offset < region->bytes && bytes <= region->bytes - offset;
}

#endif
