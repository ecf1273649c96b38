// Words that two threads have read since anything last happened. A third read of one can show no
// race that those two would not, so it needs no record. In a tiled kernel, most reads are such.
#ifndef EMU_WELL_READ_H
#define EMU_WELL_READ_H

#include "ordering.h"

enum { WELL_READ_SLOTS = 1024, ANY_WARP = -1 };

typedef struct WellRead {
    const void *address;
    uint32_t time; // the clock ticks at every write and barrier, and so ends the entry
    int32_t warp;  // of both readers, whom a __syncwarp could order. Then others must be recorded
} WellRead;

extern _Thread_local WellRead *well_read; // null unless the block is checked

static inline WellRead *well_read_slot(const void *address) {
    return &well_read[((uintptr_t)address / 4 + ((uintptr_t)address >> 20) * 67) % WELL_READ_SLOTS];
}

static inline bool is_well_read(const void *address) {
    if (!well_read) return false;
    const WellRead *entry = well_read_slot(address);
    return entry->address == address && entry->time == ordering_clock &&
           (entry->warp == ANY_WARP || entry->warp == emu_block->thread->number / WARP_SIZE);
}

#endif
