#include "exhibit.h"

#include <emu/witness.h>

// Only the emulator has these.
#pragma weak emu_witness_watch
#pragma weak emu_witness_exhibit

void exhibit_watch(void) {
    if (emu_witness_watch) emu_witness_watch();
}

void exhibit_show(Exhibit label, const void *data, size_t bytes) {
    if (emu_witness_exhibit) emu_witness_exhibit(&label, sizeof label, data, bytes);
}
