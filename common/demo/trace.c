#include "trace.h"

#include <emu/trace.h>

// Only the emulator has these.
#pragma weak emu_trace_launches
#pragma weak emu_trace_array

void trace_launches(void) {
    if (emu_trace_launches) emu_trace_launches();
}

void trace_send(ArrayLabel label, const void *data, size_t bytes) {
    if (emu_trace_array) emu_trace_array(&label, sizeof label, data, bytes);
}
