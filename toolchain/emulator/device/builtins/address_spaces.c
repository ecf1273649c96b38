// Answers __isGlobal and its like.
#include "device/memory/region_table.h"
#include "device/threads/block.h"

int emu_space_of(const void *address) {
    const Fiber *fiber = emu_block ? block_running_fiber() : NULL;
    if (fiber && is_within(address, fiber->stack, fiber->stack_bytes)) return -1;
    region_table_lock();
    const Region *region = regions_containing(address);
    region_table_unlock();
    if (region)
        return region->kind == EMU_SHARED || region->kind == EMU_CONSTANT_VARIABLE
                   ? (int)region->kind
                   : EMU_DEVICE;
    // At full speed, a __shared__ array is a thread-local variable of the worker's, in no region.
    return emu_block ? EMU_SHARED : -1;
}
