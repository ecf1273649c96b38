// Notes a line that allocates again and again into the same pointer, and never frees.
#ifndef EMU_LEAKS_H
#define EMU_LEAKS_H

#include "memory/regions.h"

void leaks_allocated(const Region *region, const void *kept_in);
void leaks_freed(const Region *region);
void leaks_report(void);

#endif
