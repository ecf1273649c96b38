// The sizes of what the program has from malloc and new, to catch a copy that overruns one.
// It keeps a fixed number, and prefers the large, so that it costs a busy host next to nothing.
#ifndef EMU_HOST_BUFFERS_H
#define EMU_HOST_BUFFERS_H

#include "base.h"

void host_buffers_add(void *start, size_t bytes, const void *code);
void host_buffers_remove(void *start);

// How many of these bytes fit in the buffer. If not all do, that is reported.
size_t host_buffers_check(const EmuBuffer *buffer, size_t bytes, bool writes);

#endif
