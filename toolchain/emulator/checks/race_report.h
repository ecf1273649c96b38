// Reports a race, with advice for the case.
#ifndef EMU_RACE_REPORT_H
#define EMU_RACE_REPORT_H

#include "shadow_memory.h"

typedef struct Conflict {
    const Region *region;
    size_t offset, bytes;
    AccessRecord access, earlier;
} Conflict;

void race_report(const Conflict *race);
uint3 thread_of(AccessRecord access);

// For a write that comes while an asynchronous read, by the instruction at `reader`, may go on.
void race_report_refill(const Region *region, size_t offset, AccessRecord write,
                        const void *reader);

#endif
