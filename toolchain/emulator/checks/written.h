// Tracks which bytes of device memory have been written, as compute-sanitizer's initcheck does.
#ifndef EMU_WRITTEN_H
#define EMU_WRITTEN_H

#include "region_state.h"

void written_mark(Region *region, size_t offset, size_t bytes);
bool written_any(Region *region, size_t offset, size_t bytes);

// The likeliest fix for a read of this unwritten byte.
const char *written_advice_for_read(const Region *region, size_t offset);

// For a word that starts on a multiple of 4.
static inline bool written_word(const Region *region, size_t offset) {
    const RegionState *state = state_of(region);
    return state->all_written || (state->written && state->written[offset / 8] >> offset % 8 & 1);
}

#endif
