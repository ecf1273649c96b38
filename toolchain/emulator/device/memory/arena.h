// The allocator of an observed run. It leaves gaps between allocations, and keeps freed ones in
// quarantine for a while, so that a stray or stale pointer seldom lands in another allocation.
#ifndef EMU_ARENA_H
#define EMU_ARENA_H

#include "region.h"

enum { ARENA_UNIT_SHIFT = 20, PAGE_BYTES = 4096 };

// A run of whole units. It holds one region with wide gaps, or many small ones in slots.
typedef struct Span {
    char *start;
    size_t bytes, slot_bytes; // slot_bytes is 0 for one region
    size_t slots_used;
    bool is_open; // see protection.h
    Region regions[];
} Span;

// Host code may touch the upper half, and not the lower.
typedef struct Arena {
    char *base;
    size_t bytes, used[2];
    Span **spans; // for each unit
    bool has_recycled;
} Arena;
extern Arena arena;

void arena_reserve(void);
Region *arena_allocate(size_t bytes, EmuMemoryKind kind);
void arena_release(Region *region);
void arena_for_each(void (*visit)(Region *region));

static inline bool arena_holds(const void *address) {
    return is_within(address, arena.base, arena.bytes);
}

static inline bool arena_is_device_only(const void *address) {
    return is_within(address, arena.base, arena.bytes / 2);
}

static inline Span *arena_span(const void *address) {
    return arena.spans[(size_t)((const char *)address - arena.base) >> ARENA_UNIT_SHIFT];
}

// The region that an address of the arena is in or beside. It may be a freed one, or null.
static inline Region *arena_region_near(const void *address) {
    Span *span = arena_span(address);
    if (!span) return NULL;
    if (!span->slot_bytes) return span->regions;
    const size_t slot =
        (uint32_t)((const char *)address - span->start) / (uint32_t)span->slot_bytes;
    return &span->regions[LESSER(slot, span->slots_used - 1)];
}

#endif
