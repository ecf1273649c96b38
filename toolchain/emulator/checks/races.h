// Finds accesses within one launch that conflict, and reads of what nothing has written.
#ifndef EMU_RACES_H
#define EMU_RACES_H

#include "events/access.h"

void races_check(const MemoryAccess *access);

#endif
