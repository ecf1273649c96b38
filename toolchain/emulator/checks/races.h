// Finds accesses within one launch that conflict, and reads of what nothing has written.
#ifndef EMU_RACES_H
#define EMU_RACES_H

#include "shadow_memory.h"

void races_check(const MemoryAccess *access);

// Records a read that needs no check.
void races_remember_read(Cell *cell, AccessRecord read);

#endif
