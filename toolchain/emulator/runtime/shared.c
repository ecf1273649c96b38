#include "shared.h"

#include <string.h>

#include "hardware.h"
#include "heap.h"
#include "threads/block.h"

static _Thread_local Region *dynamic, *latest;

static Region *add(size_t bytes, const char *name) {
    heap_lock();
    Region *region = region_allocate(GREATER(bytes, 1), EMU_SHARED);
    heap_unlock();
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

void shared_start_block(void) {
    emu_dynamic_shared();
    dynamic->bytes = emu_block->grid->launch.shared_bytes;
}

const Region *shared_dynamic_region(void) {
    return dynamic;
}

void shared_fill(int byte) {
    for (const Region *region = latest; region; region = region->next)
        memset(region->base, byte, region->bytes);
}
