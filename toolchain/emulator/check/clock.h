// Vector clocks for queued work. The emulator runs each operation at once; these say what a GPU
// would be sure to have finished.
#ifndef EMU_CLOCK_H
#define EMU_CLOCK_H

#include "base.h"

// The `tick`th operation of a stream.
typedef struct Stamp {
    size_t stream;
    uint64_t tick;
} Stamp;

// For each stream, how many of its operations come before.
typedef ARRAY_OF(uint64_t) Clock;

// What the host has waited for, in any of its threads.
extern Clock host_clock;

Stamp clock_tick(Clock *clock, size_t stream, uint64_t tick);
void clock_join(Clock *clock, const Clock *other);
bool clock_covers_all(const Clock *clock, const Clock *other);

static inline bool clock_covers(const Clock *clock, Stamp stamp) {
    return stamp.tick == 0 ||
           (stamp.stream < clock->count && clock->items[stamp.stream] >= stamp.tick);
}

#endif
