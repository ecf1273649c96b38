// The names that release 1.1 gave to the trace. New code includes trace.h.
#ifndef EMU_WITNESS_H
#define EMU_WITNESS_H

#include "trace.h"

#define EMU_WITNESS_VARIABLE EMU_TRACE_VARIABLE
#define EMU_ENTRY_EXHIBIT EMU_ENTRY_ARRAY
void emu_witness_watch(void);
void emu_witness_exhibit(const void *label, size_t label_bytes, const void *data, size_t bytes);

#endif
