// Vector clocks, which say what work is sure to have finished on a GPU.
//
// For example, the clock {2, 0, 5} covers the first two operations of stream 0, none of stream 1,
// and the first five of stream 2.
#ifndef EMU_VECTOR_CLOCK_H
#define EMU_VECTOR_CLOCK_H

#include "base.h"

// The `tick`th operation of a stream.
typedef struct Stamp {
    size_t stream;
    uint64_t tick;
} Stamp;

// For each stream, how many of its operations come before.
typedef ARRAY_OF(uint64_t) Clock;

Stamp clock_tick(Clock *clock, size_t stream, uint64_t tick);
void clock_join(Clock *clock, const Clock *other);
bool clock_covers_all(const Clock *clock, const Clock *other);

static inline bool clock_covers(const Clock *clock, Stamp stamp) {
    return stamp.tick == 0 ||
           (stamp.stream < clock->count && clock->items[stamp.stream] >= stamp.tick);
}

#endif
