// Accesses to memory that a kernel may not touch.
#ifndef EMU_BOUNDS_H
#define EMU_BOUNDS_H

#include "access.h"
#include "memory/regions.h"

// For an access that is not plainly within a region of the arena. Returns its region if it has
// one after all. `latest` is the last region that the block touched, or null.
Region *bounds_check(const void *address, size_t bytes, AccessKind kind, const void *code,
                     const Region *latest);

void bounds_check_locals(const EmuLocal *locals, const void *address, size_t bytes, AccessKind kind,
                         const void *code);
void bounds_check_alignment(const void *address, size_t alignment, const void *code);
void bounds_report_constant_write(const void *code);

#endif
