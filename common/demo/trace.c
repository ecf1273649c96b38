#include "trace.h"

#include <emu/settings.h>
#include <emu/trace.h>

// Only the emulator has these.
#pragma weak emu_trace_launches
#pragma weak emu_trace_array
#pragma weak emu_draw_wrong_result

void trace_launches(void) {
    if (emu_trace_launches) emu_trace_launches();
}

void trace_send(ArrayLabel label, const void *data, size_t bytes) {
    if (emu_trace_array) emu_trace_array(&label, sizeof label, data, bytes);
}

void trace_wrong_result(const void *element, const char *text) {
    if (emu_draw_wrong_result) emu_draw_wrong_result(element, text);
}
