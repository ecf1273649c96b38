// Which bytes of device memory have been given a value. cudaMalloc's memory starts with none.
#ifndef EMU_WRITTEN_H
#define EMU_WRITTEN_H

#include "memory/regions.h"

void written_start(Region *region);
void written_mark(Region *region, size_t offset, size_t bytes);
bool written_any(Region *region, size_t offset, size_t bytes);

// For a copy within the device, which passes on what is unwritten.
void written_copy(Region *to, size_t to_offset, Region *from, size_t from_offset, size_t bytes);

void written_count_launch(void);

// Nothing is known of what such blocks wrote, so all that they could reach counts as written.
void written_after_unchecked_blocks(void);

// Reports a copy to the host of what a kernel should have written. `element` may be unknown.
void written_check_copy_back(Region *region, size_t offset, size_t bytes, EmuType element);

const char *written_advice_for_read(const Region *region, size_t offset);

#endif
