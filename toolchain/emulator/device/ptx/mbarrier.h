// An mbarrier counts arrivals, and bytes that copies deliver. When it has all that it expects of
// both, its phase ends and the next begins. A thread waits for a phase by that phase's parity.
#ifndef EMU_PTX_MBARRIER_H
#define EMU_PTX_MBARRIER_H

#include "call.h"

// A copy has put so many bytes within a span of shared memory, and tells the mbarrier at `address`.
void mbarrier_deliver(const Call *call, uint64_t address, void *to, size_t span, size_t bytes);

#endif
