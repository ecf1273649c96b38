// A region is one piece of memory that kernels may touch: an allocation, a variable or a shared
// array.
#ifndef EMU_REGION_H
#define EMU_REGION_H

#include "events/attachment.h"
#include "events/finding.h"

typedef struct Region {
    char *base;
    size_t bytes;
    EmuMemoryKind kind;
    unsigned serial; // counts up through the arena's allocations
    bool live;
    uint8_t device;            // whose allocation it is
    bool is_from_pool;         // by cudaMallocAsync, and so it outlasts cudaDeviceReset
    bool address_given;        // a variable's, by cudaGetSymbolAddress
    uint32_t pitch, row_bytes; // from cudaMallocPitch; a __shared__ array has only the second
    EmuType element;           // as far as it is known
    const char *name;          // of a variable; null for an allocation
    const void *made_at, *freed_at;
    struct Region *next; // in a list of freed ones, or of a worker's shared memory
    Attachments attachments;
} Region;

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

// One that is not managed, so that each device has its own values.
static inline bool is_device_variable(const Region *region) {
    return region->name && !is_host_visible(region->kind);
}

#endif
