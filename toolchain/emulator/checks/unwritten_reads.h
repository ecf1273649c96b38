// Reports a kernel's read of memory that nothing has written.
#ifndef EMU_UNWRITTEN_READS_H
#define EMU_UNWRITTEN_READS_H

#include "race_report.h"

void unwritten_read_found(const Conflict *read);

#endif
