// Records the bytes that queued work touches, until the host has waited for that work.
// It reports races between streams, and host_access.c uses it to find the host's races.
#ifndef EMU_PENDING_H
#define EMU_PENDING_H

#include "region_state.h"
#include "runtime/operation.h"

typedef struct Stretch {
    size_t start, end;
} Stretch;
typedef ARRAY_OF(Stretch) Touches; // in order, and apart

static inline void touches_add(Touches *touches, size_t start, size_t end) {
    if (touches->count && touches->items[touches->count - 1].end == start)
        touches->items[touches->count - 1].end = end;
    else
        *APPEND(*touches) = (Stretch){start, end};
}

// What one operation does with one region.
typedef struct Footprint {
    struct Footprint *next; // an older one
    Work work;
    Use use;
    size_t count;
    Stretch stretches[];
} Footprint;

// False if no other work could run beside this on that region.
bool pending_wants(const Region *region);

// Adds a footprint for the running work, and reports any conflict with work that may overlap it.
void pending_add(Region *region, Use use, const Touches *touches);

// `callback` is called whenever a region's footprints change.
void pending_on_change(void (*callback)(Region *region));

// Work that the host would race with if it used these bytes so, or null.
const Footprint *pending_against_host(const Region *region, size_t start, size_t end, Use use);
// The same for the work that comes just before this stamp, in its stream.
const Footprint *pending_just_before(const Region *region, size_t start, size_t end, Use use,
                                     Stamp stamp);

const char *use_verb(Use use);

#endif
