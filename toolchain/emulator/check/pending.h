// The bytes that queued work touches, until the host has waited for it.
#ifndef EMU_PENDING_H
#define EMU_PENDING_H

#include "clock.h"
#include "memory/regions.h"

typedef enum Use { USE_READ, USE_WRITE, USE_UPDATE, USES } Use; // an update is atomic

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

// Such as "kernel add" at its launch.
typedef struct Work {
    const char *kind, *name;
    Place place;
    Stamp stamp;
} Work;

typedef struct Footprint {
    struct Footprint *next; // an older one
    Work work;
    Use use;
    size_t count;
    Stretch stretches[];
} Footprint;

// Until the next call, footprints belong to this work, which comes after all that `after` covers.
void pending_begin(Work work, const Clock *after);

// False if no other work could run beside this on that region.
bool pending_wants(const Region *region);
void pending_expect_streams(void);

// Reports any conflict with work that nothing orders before it.
void pending_add(Region *region, Use use, const Touches *touches);

// Call when the host's clock has moved on.
void pending_retire(void);
void pending_forget(Region *region);

// Work that the host would race with if it used these bytes so, or null.
const Footprint *pending_against_host(const Region *region, size_t start, size_t end, Use use);
const char *use_verb(Use use);

#endif
