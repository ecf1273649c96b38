// Skips the announcement of repeated reads. In a tiled kernel, most reads are repeats.
//
// A listener adds a word once it needs to hear of no more reads of it, and empties the filter when
// that changes. Only plain reads of 4 bytes are filtered, and none in a sampled block.
#ifndef EMU_READ_FILTER_H
#define EMU_READ_FILTER_H

#include "device/threads/block.h"

enum { READ_FILTER_SLOTS = 1024, ANY_WARP = -1 };

typedef struct FilterEntry {
    const void *address;
    uint32_t generation;
    int32_t warp; // whose reads are skipped, or ANY_WARP
} FilterEntry;

extern _Thread_local FilterEntry *read_filter; // null while it is off
extern uint32_t read_filter_generation;
extern bool read_filter_is_suspended; // by a listener that must hear every read of this block

static inline FilterEntry *read_filter_slot(const void *address) {
    return &read_filter[((uintptr_t)address / 4 + ((uintptr_t)address >> 20) * 67) %
                        READ_FILTER_SLOTS];
}

static inline void read_filter_add(const void *address, int32_t warp) {
    if (read_filter && !read_filter_is_suspended)
        *read_filter_slot(address) = (FilterEntry){address, read_filter_generation, warp};
}

static inline void read_filter_empty(void) {
    read_filter_generation++;
}

static inline bool read_filter_skips(const void *address) {
    if (!read_filter) return false;
    const FilterEntry *entry = read_filter_slot(address);
    return entry->address == address && entry->generation == read_filter_generation &&
           (entry->warp == ANY_WARP || entry->warp == emu_block->thread->number / WARP_SIZE);
}

#endif
