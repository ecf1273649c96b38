#include "heap.h"

#include "device/memory/region_table.h"
#include "device/threads/scheduler.h"

enum { DEFAULT_LIMIT = 8 << 20, LEAST_BLOCK = 80, BLOCK_GRAIN = 16 };

static size_t limit = DEFAULT_LIMIT, used;
static bool was_used;

static size_t cost_of(size_t bytes) {
    return GREATER(round_up(bytes, BLOCK_GRAIN), LEAST_BLOCK);
}

void *heap_allocate(size_t bytes, const void *code) {
    block_has_side_effect();
    region_table_lock();
    was_used = true;
    Region *region = bytes <= limit && cost_of(bytes) <= limit - used
                         ? region_allocate(GREATER(bytes, 1), EMU_HEAP)
                         : NULL;
    if (region) {
        used += cost_of(bytes);
        region->made_at = code;
    }
    region_table_unlock();
    return region ? region->base : NULL;
}

void heap_free(void *pointer, const void *code) {
    if (!pointer) return;
    block_has_side_effect();
    ANNOUNCE_IN(emu_block, thread_pausing);
    region_table_lock();
    Region *region = regions_containing(pointer);
    if (!region || region->kind != EMU_HEAP || region->base != pointer) {
        finding_begin(FATAL, "memory freed by the wrong call", at_code(code));
        finding_end_fatal(
            "A kernel may free only what a kernel has from malloc or new, and only once.");
    }
    used -= cost_of(region->bytes);
    region->freed_at = code;
    region_release(region);
    region_table_unlock();
}

size_t heap_limit(void) {
    return limit;
}

bool heap_set_limit(size_t bytes) {
    if (!was_used) limit = bytes;
    return !was_used;
}

void heap_reset(void) {
    limit = DEFAULT_LIMIT;
    used = 0;
    was_used = false;
}
