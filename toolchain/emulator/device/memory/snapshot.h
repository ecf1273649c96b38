// A copy of all the memory that kernels can reach, to tell later whether any byte has changed.
// Callers hold the runtime's lock. Each call leaves the device's pages protected.
#ifndef EMU_SNAPSHOT_H
#define EMU_SNAPSHOT_H

#include "support/base.h"

size_t snapshot_bytes_needed(void);

// Replaces the last one. Returns false if the machine cannot spare the memory.
bool snapshot_take(void);

// Whether there is one, and memory has the same regions with the same contents as it has.
bool snapshot_matches(void);

void snapshot_drop(void);

// A digest of the same memory, which is never 0. It is for a running kernel, so pages stay open.
uint64_t snapshot_digest(void);

#endif
