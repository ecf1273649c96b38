// What each launch was given, what it stored, and how its threads shared the work.
// Call these only while account_is_watching.
#ifndef EMU_LAUNCHES_H
#define EMU_LAUNCHES_H

#include "account.h"
#include "check/access.h"
#include "check/trail.h"
#include "memory/regions.h"
#include "threads/grid.h"

void witness_launch_start(const Grid *grid);
void witness_access(Trail *trail, const Region *region, const void *address, size_t bytes,
                    AccessKind kind);
void witness_launch_end(void);

#endif
