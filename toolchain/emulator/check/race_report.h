// The words for a race, and for a read of what nothing has written.
#ifndef EMU_RACE_REPORT_H
#define EMU_RACE_REPORT_H

#include "history.h"

typedef struct Conflict {
    const Region *region;
    size_t offset, bytes;
    Access access, earlier;
} Conflict;

void race_report(const Conflict *race);
void race_report_unwritten(const Conflict *read);

#endif
