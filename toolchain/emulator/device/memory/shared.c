#include "shared.h"

#include <string.h>

#include "region_table.h"
#include "support/hardware.h"

static _Thread_local Region *dynamic, *latest;

static Region *add(size_t bytes, const char *name) {
    region_table_lock();
    Region *region = region_allocate(GREATER(bytes, 1), EMU_SHARED);
    region_table_unlock();
    if (!region) give_up("the emulator has no memory left for __shared__ %s.", name);
    region->name = name;
    region->next = latest;
    return latest = region;
}

void *emu_static_shared(size_t bytes, const char *name, EmuType element) {
    Region *region = add(bytes, name);
    region->element = element;
    return region->base;
}

void *emu_dynamic_shared(void) {
    if (!dynamic) dynamic = add(MOST_SHARED_BYTES, "memory sized by the launch");
    return dynamic->base;
}

void shared_start_block(size_t dynamic_bytes) {
    emu_dynamic_shared();
    dynamic->bytes = dynamic_bytes;
}

const Region *shared_dynamic_region(void) {
    return dynamic;
}

void shared_fill(int byte) {
    for (const Region *region = latest; region; region = region->next)
        memset(region->base, byte, region->bytes);
}
