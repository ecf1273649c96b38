// grid.sync(), of cooperative groups.
#include <stdatomic.h>

#include "events/finding.h"
#include "scheduler.h"
#include "spin.h"

static atomic_uint arrived, generation;

// Between two barriers of its block, thread 0 waits for the other blocks.
static void wait_for_other_blocks(const void *code) {
    const unsigned joined = generation;
    ANNOUNCE_IN(emu_block, grid_barrier_reached);
    if (++arrived == emu_block->grid->block_count) {
        arrived = 0;
        generation++;
    }
    while (generation == joined)
        spin_pause(code, true);
    ANNOUNCE_IN(emu_block, grid_barrier_passed);
}

void emu_grid_barrier(const char *file, int line) {
    const Thread *thread = block_current_thread();
    if (!emu_block->grid->is_cooperative) {
        finding_begin(FATAL, "grid.sync() without a cooperative launch",
                      at_site((EmuSite){file, line}));
        finding_end_fatal(
            "Launch this kernel with cudaLaunchCooperativeKernel, not with <<<...>>>.");
    }
    emu_barrier(file, line);
    if (thread->number == 0) wait_for_other_blocks(CALLER);
    emu_barrier(file, line);
}
