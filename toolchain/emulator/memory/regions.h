// Every piece of memory that a kernel may touch, by address. Callers hold the runtime's lock.
#ifndef EMU_REGIONS_H
#define EMU_REGIONS_H

#include "report/finding.h"

typedef struct Region {
    char *base;
    size_t bytes;
    EmuMemoryKind kind;
    unsigned serial; // counts up through the arena's allocations
    bool live;
    bool address_given; // a variable's, by cudaGetSymbolAddress
    bool all_written;   // see check/written.h, for these three too
    bool may_be_sparse;
    uint8_t *written;
    uint64_t launches_before;
    uint32_t pitch, row_bytes; // from cudaMallocPitch
    EmuType element;           // as far as it is known
    const char *name;          // of a variable; null for an allocation
    const void *made_at, *freed_at;
    struct Chunk **history;    // during a launch: see check/history.h
    struct Footprint *pending; // see check/pending.h
    struct Region *next;       // in a list of freed ones, or of a worker's shared memory
} Region;

// Each returns null when memory runs out. With checks on, new memory is in the arena.
Region *region_allocate(size_t bytes, EmuMemoryKind kind);
Region *region_adopt(void *base, size_t bytes, EmuMemoryKind kind);
void region_release(Region *region);

// The live one that holds this byte, or that shares any with this range.
Region *regions_containing(const void *address);
Region *regions_overlapping(const void *start, size_t bytes);

// `visit` may release the region that it is given.
void regions_for_each(void (*visit)(Region *region));

static inline bool region_holds(const Region *region, const void *address, size_t bytes) {
    const size_t offset = (uintptr_t)address - (uintptr_t)region->base;
    return offset < region->bytes && bytes <= region->bytes - offset;
}

static inline bool is_host_visible(EmuMemoryKind kind) {
    return kind == EMU_MANAGED || kind == EMU_PINNED || kind == EMU_REGISTERED ||
           kind == EMU_MANAGED_VARIABLE;
}

// Such as "a device allocation of 400 bytes", or "__shared__ tile (1024 bytes)".
Phrase region_text(const Region *region);

// Adds to a finding the line that allocated it, if there is one.
void region_say_origin(const Region *region);

#endif
