// The host's touch of memory that is not its to touch: the device's, or what queued work uses.
// Such pages are protected, so that host code runs at full speed until it makes the mistake.
#ifndef EMU_HOST_ACCESS_H
#define EMU_HOST_ACCESS_H

#include "memory/regions.h"

// The region's queued work has changed. It is guarded anew when the runtime call ends.
void host_access_reconsider(Region *region);
void host_access_forget(Region *region);
void host_access_guard(void);

// For an operation's own use. With null, it opens them all.
void host_access_open(Region *region);

// Each returns true if the signal was ours, and the host may go on.
bool host_access_fault(const void *address, void *context);
bool host_access_stepped(void *context);

// For a system call, which would fail where code would fault.
void host_access_check(const void *start, size_t bytes, bool writes, const void *code);

#endif
