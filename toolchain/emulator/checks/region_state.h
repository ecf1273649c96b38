// What the checks remember about each region.
#ifndef EMU_REGION_STATE_H
#define EMU_REGION_STATE_H

#include "device/memory/region.h"

typedef struct RegionState {
    struct Chunk **shadow;      // during a launch: see shadow_memory.h
    struct Chunk **idle_shadow; // its empty table, between launches
    struct Footprint *pending;  // see pending.h

    // See written.h.
    uint8_t *written; // a bit for each byte, or null if none or all are
    uint64_t launches_before;
    bool all_written, may_be_sparse;

    bool is_filled_by_host; // since a kernel read it unwritten: see unwritten_reads.c
} RegionState;

extern size_t region_state_offset;

static inline RegionState *state_of(const Region *region) {
    return attachment_at(&region->attachments, region_state_offset);
}

#endif
