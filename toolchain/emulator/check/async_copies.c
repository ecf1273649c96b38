// __pipeline_memcpy_async in a checked block. Its write counts only from the wait that covers it.
#include <string.h>

#include "bounds.h"
#include "memory/arena.h"
#include "observe.h"
#include "races.h"
#include "trail.h"
#include "undefined_lanes.h"

static void complete_oldest(Trail *trail, uint32_t count) {
    for (const AsyncCopy *copy = trail->async_copies; copy < trail->async_copies + count; copy++) {
        Region *region = regions_containing(copy->to);
        if (region && region_holds(region, copy->to, copy->bytes) && !undefined_lanes_in_trial)
            races_check(region, copy->to, copy->bytes, ACCESS_WRITE, copy->code);
    }
    trail->async_count -= count;
    memmove(trail->async_copies, trail->async_copies + count,
            trail->async_count * sizeof(AsyncCopy));
}

void emu_async_copy(void *to, const void *from, size_t bytes, size_t zeros) {
    Trail *trail = current_trail;
    if (trail) {
        bounds_check_alignment(to, bytes, CALLER);
        bounds_check_alignment(from, bytes, CALLER);
        if (zeros < bytes) observe_access(from, bytes - zeros, ACCESS_READ, CALLER);
        observe_access(to, bytes, ACCESS_ASYNC_WRITE, CALLER);
        if (!trail->async_copies) trail->async_copies = zeroed(MAX_ASYNC_COPIES, sizeof(AsyncCopy));
        if (trail->async_count == MAX_ASYNC_COPIES) complete_oldest(trail, 1);
        trail->async_copies[trail->async_count++] =
            (AsyncCopy){to, (uint32_t)bytes, trail->async_batch, CALLER};
    }
    memcpy(to, from, bytes - zeros);
    memset((char *)to + bytes - zeros, 0, zeros);
}

void emu_async_commit(void) {
    if (current_trail) current_trail->async_batch++;
}

void emu_async_wait(size_t batches_left) {
    Trail *trail = current_trail;
    if (!trail) return;
    uint32_t count = 0;
    while (count < trail->async_count &&
           trail->async_copies[count].batch + batches_left < trail->async_batch)
        count++;
    if (count) complete_oldest(trail, count);
}
