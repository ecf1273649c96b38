#include "shared.h"

#include <string.h>

#include "region_table.h"
#include "support/hardware.h"

typedef struct Entry {
    const EmuSharedArray *array;
    Region *region;
} Entry;

struct SharedMemory {
    Region *dynamic;
    ARRAY_OF(Entry) entries;
};

SharedMemory *shared_own(void) {
    static _Thread_local SharedMemory *own;
    if (!own) own = zeroed_for_good(sizeof *own);
    return own;
}

Region *shared_region_of(SharedMemory *memory, const EmuSharedArray *array) {
    if (!array && memory->dynamic) return memory->dynamic;
    FOR_EACH (entry, memory->entries)
        if (entry->array == array) return entry->region;
    const EmuSharedArray wanted =
        array ? *array
              : (EmuSharedArray){"memory sized by the launch", most_shared_bytes(h100), {0}};
    region_table_lock();
    Region *region = region_allocate(GREATER(wanted.bytes, 1), EMU_SHARED);
    region_table_unlock();
    if (!region) give_up("the emulator has no memory left for __shared__ %s.", wanted.name);
    region->name = wanted.name;
    region->element = wanted.element;
    *APPEND(memory->entries) = (Entry){array, region};
    if (!array) memory->dynamic = region;
    return region;
}

void *emu_shared_array(const EmuSharedArray *array) {
    return shared_region_of(shared_own(), array)->base;
}

void *emu_shared_rows(const EmuSharedArray *array, size_t row_bytes) {
    Region *region = shared_region_of(shared_own(), array);
    region->row_bytes = (uint32_t)row_bytes;
    return region->base;
}

void *emu_dynamic_shared(void) {
    return emu_shared_array(NULL);
}

const Region *shared_region_near(const SharedMemory *memory, const void *pointer,
                                 const EmuSharedArray **array) {
    const Region *nearest = NULL;
    uintptr_t least = most_shared_bytes(h100);
    for (size_t i = memory->entries.count; i-- > 0 && least > 0;) {
        const Region *region = memory->entries.items[i].region;
        const uintptr_t at = (uintptr_t)pointer, start = (uintptr_t)region->base,
                        last = start + region->bytes - 1,
                        distance = at < start ? start - at : at - LESSER(at, last);
        if (distance >= least) continue;
        least = distance;
        nearest = region;
        *array = memory->entries.items[i].array;
    }
    return nearest;
}

void shared_start_block(size_t dynamic_bytes) {
    shared_region_of(shared_own(), NULL)->bytes = dynamic_bytes;
}

const Region *shared_dynamic_region(void) {
    return shared_own()->dynamic;
}

void shared_fill(int byte) {
    const SharedMemory *own = shared_own();
    FOR_EACH (entry, own->entries)
        memset(entry->region->base, byte, entry->region->bytes);
}
