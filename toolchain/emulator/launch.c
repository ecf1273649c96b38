// A launch: CUDA's limits on its shape, then the grid.
#include <stdio.h>

#include "block.h"
#include "diagnosis.h"
#include "pool.h"
#include "runtime.h"
#include "sanitizer.h"

enum { MAX_BLOCK_Z = 64, MAX_GRID_Y_Z = 65535 };

static const char *shape_fault(const EmuKernel *kernel, const EmuLaunch *launch) {
    const dim3 grid = launch->grid, block = launch->block;
    const double threads = (double)block.x * block.y * block.z;
    if (!grid.x || !grid.y || !grid.z) return "the grid has no blocks; round the division up";
    if (threads == 0) return "a block has no threads";
    if (threads > MAX_BLOCK_THREADS) return "a block holds at most 1024 threads; use more blocks";
    if (block.z > MAX_BLOCK_Z) return "a block's z is at most 64";
    if (grid.x > INT32_MAX) return "a grid's x is at most 2147483647";
    if (grid.y > MAX_GRID_Y_Z || grid.z > MAX_GRID_Y_Z) return "a grid's y and z are at most 65535";
    if (launch->shared_bytes > MAX_SHARED_BYTES)
        return "a block has at most 49152 bytes of shared memory";
    if (kernel->max_threads && threads > kernel->max_threads)
        return "the block has more threads than the kernel's __launch_bounds__ allow";
    return NULL;
}

void emu_launch(const EmuKernel *kernel, const EmuLaunch *launch) {
    if (!launch || emu_block)
        diagnose_host("kernel %s (%s) was called like a function. Launch it from the host, as "
                      "%s<<<blocks, threads>>>(...).",
                      kernel->name, diagnosis_site(kernel->site).text, kernel->name);

    const char *fault = shape_fault(kernel, launch);
    if (fault) {
        fprintf(stderr, "%s: note: %s<<<%s, %s>>> did not run: %s.\n",
                diagnosis_site(launch->site).text, kernel->name,
                diagnosis_index(make_uint3(launch->grid.x, launch->grid.y, launch->grid.z)).text,
                diagnosis_index(make_uint3(launch->block.x, launch->block.y, launch->block.z)).text,
                fault);
        runtime_fail(cudaErrorInvalidValue);
        return;
    }
    if (runtime_check_stream(launch->stream) != cudaSuccess) return;

    runtime_lock();
    if (emu_sanitizing) sanitizer_start_grid(launch);
    pool_run(kernel, launch);
    runtime_unlock();
}

void *emu_dynamic_shared(void) {
    if (emu_sanitizing) return sanitizer_dynamic_shared();
    return emu_block ? emu_block->dynamic_shared : NULL;
}
