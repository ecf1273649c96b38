// Old code counts on a warp's lanes running each statement together, and marks its shared array
// volatile. That is a race, which the checks report, but a GPU usually gets the right result.
#include "device/threads/scheduler.h"

void emu_keep_step(const volatile void *address) {
    if (address && emu_block && emu_space_of((const void *)address) == EMU_SHARED) block_yield();
}
