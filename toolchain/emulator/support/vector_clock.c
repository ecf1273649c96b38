#include "vector_clock.h"

static void widen(Clock *clock, size_t streams) {
    while (clock->count < streams)
        *APPEND(*clock) = 0;
}

Stamp clock_tick(Clock *clock, size_t stream, uint64_t tick) {
    widen(clock, stream + 1);
    return (Stamp){stream, clock->items[stream] = tick};
}

void clock_join(Clock *clock, const Clock *other) {
    widen(clock, other->count);
    for (size_t i = 0; i < other->count; i++)
        clock->items[i] = GREATER(clock->items[i], other->items[i]);
}

bool clock_covers_all(const Clock *clock, const Clock *other) {
    for (size_t i = 0; i < other->count; i++)
        if (!clock_covers(clock, (Stamp){i, other->items[i]})) return false;
    return true;
}
