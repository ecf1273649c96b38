// Protects the pages of device memory while host code runs, so that the host's touch of them
// faults. That does not slow the host's own code. Each runtime call opens the pages that it needs.
#ifndef EMU_PROTECTION_H
#define EMU_PROTECTION_H

#include "arena.h"

// Until this is called, pages that have been opened stay open.
void protection_start(void);

// False in a plain run, under a debugger, or once it has cost too much time.
bool protection_is_on(void);

// Returns false if the address is not in the device's half of the arena, or in no span there.
bool protection_open_at(const void *address);

// The same for a kernel, which may get only the pages around the address, and fault for more.
bool protection_open_near(const void *address);

// Ends a runtime call.
void protection_close_all(void);

// Visits each region that this call may have touched. Returns false if that could be any.
bool protection_for_each_open(void (*visit)(Region *region));

// mprotect for the pages that hold this range, charged to the budget.
void protection_set(const void *start, size_t bytes, int rights);

#endif
