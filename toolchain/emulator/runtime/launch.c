// A launch: checks its shape against CUDA's limits, and queues its grid.
#include "allocation.h"
#include "call.h"
#include "device/builtins/print_buffer.h"
#include "device/instrumentation/sampling.h"
#include "device/memory/protection.h"
#include "device/memory/region_table.h"
#include "device/threads/block.h"
#include "device/threads/progress.h"
#include "events/source_line.h"
#include "kernels.h"
#include "repeats.h"
#include "streams.h"
#include "support/hardware.h"

enum { MAX_BLOCK_Z = 64, MAX_GRID_Y_Z = 65535 };

// Blocks that wait for each other cannot be stopped and run again, so large ones are not sampled.
enum { MOST_COOPERATIVE_BYTES = 16 << 20 };

static const char *shape_fault(const Kernel *kernel, const EmuLaunch *launch) {
    const dim3 grid = launch->grid, block = launch->block;
    const double threads = (double)block.x * block.y * block.z;
    const size_t fixed = kernel->described.static_shared_bytes;
    if (!grid.x || !grid.y || !grid.z)
        return "the grid has no blocks; if there is no data, skip the launch, and otherwise round "
               "the division up";
    if (threads == 0) return "a block has no threads";
    if (threads > MAX_BLOCK_THREADS) return "a block holds at most 1024 threads; use more blocks";
    if (block.z > MAX_BLOCK_Z) return "a block's z is at most 64";
    if (grid.x > INT32_MAX) return "a grid's x is at most 2147483647";
    if (grid.y > MAX_GRID_Y_Z || grid.z > MAX_GRID_Y_Z) return "a grid's y and z are at most 65535";
    if (fixed > DEFAULT_SHARED_BYTES)
        return "its __shared__ arrays take over 49152 bytes, which nvcc refuses; make them smaller";
    if (launch->shared_bytes > kernel->dynamic_shared_limit)
        return kernel->dynamic_shared_limit + fixed == DEFAULT_SHARED_BYTES
                   ? "a block has at most 49152 bytes of shared memory, static and dynamic "
                     "together; for more, first "
                     "set cudaFuncAttributeMaxDynamicSharedMemorySize with cudaFuncSetAttribute"
                   : "it asks for more shared memory than cudaFuncSetAttribute has allowed";
    if (kernel->described.max_threads && threads > kernel->described.max_threads)
        return "the block has more threads than the kernel's __launch_bounds__ allow";
    return NULL;
}

// Saves the kernel a fault for each array, and records the type of their elements.
static void open_arguments(const Grid *grid) {
    for (unsigned i = 0; i < grid->kernel->parameter_count; i++) {
        const EmuParameter *parameter = &grid->kernel->parameters[i];
        if (!parameter->target.bytes) continue;
        const void *pointer = *(void *const *)grid->arguments[i];
        Region *region = regions_containing(pointer);
        if (region) region->element = parameter->target;
        protection_open_near(pointer);
    }
}

static unsigned most_resident(const Kernel *kernel, const EmuLaunch *launch) {
    return emulated_device.multiprocessors *
           kernel_residency(kernel, (unsigned)volume(launch->block), launch->shared_bytes);
}

static void run_grid(const Operation *operation, Stamp stamp) {
    Kernel *kernel = operation->grid.kernel;
    const EmuLaunch *launch = &operation->grid.launch;
    const Grid grid = {&kernel->described,
                       *launch,
                       operation->grid.arguments,
                       kernel->runners[EMU_FAST_PASS],
                       kernel->runners[EMU_INSTRUMENTED_PASS],
                       volume(launch->grid),
                       most_resident(kernel, launch),
                       operation->grid.is_cooperative,
                       operation->grid.is_cooperative &&
                           allocation_used_bytes() > MOST_COOPERATIVE_BYTES,
                       stamp};
    ANNOUNCE(grid_starting, &grid);
    if (repeats_skip(&grid)) {
        ANNOUNCE(grid_ended, &grid);
        return;
    }
    if (is_observed()) open_arguments(&grid);
    print_begin_launch(&grid);
    progress_begin(&grid);
    const double seconds = sampling_run_grid(&grid, kernel->launches++);
    progress_end();
    print_end_launch();
    repeats_note_run(&grid, seconds);
}

static cudaError_t submit(Kernel *kernel, const EmuLaunch *launch, void *const *arguments,
                          bool is_cooperative) {
    const char *fault = shape_fault(kernel, launch);
    if (fault) return call_fail(cudaErrorInvalidValue, "%s.", fault);
    if (is_cooperative && volume(launch->grid) > most_resident(kernel, launch))
        return call_fail(cudaErrorCooperativeLaunchTooLarge,
                         "The device holds only %u of these blocks at once. Size the grid with "
                         "cudaOccupancyMaxActiveBlocksPerMultiprocessor.",
                         most_resident(kernel, launch));
    const Operation operation = {run_grid,
                                 {"kernel ", kernel->described.name, at_site(launch->site), {0}},
                                 .is_launch = true,
                                 .grid = {kernel, *launch, arguments, is_cooperative}};
    return stream_submit(launch->stream, &operation, HOST_GOES_ON);
}

void emu_launch(const EmuKernel *described, const EmuLaunch *launch, void *const *arguments) {
    if (kernel_answers_lookup(described)) return;
    if (!launch || emu_block)
        give_up("kernel %s (%s) was called like a function. Launch it from the host, as "
                "%s<<<blocks, threads>>>(...).",
                described->name, place_text(at_site(described->site)).text, described->name);
    API_ENTER("a launch", true);
    if (submit(kernel_record(described), launch, arguments, false) == cudaSuccess) return;
    const dim3 grid = launch->grid, block = launch->block;
    call_launch_failed(launch->site, phrase("%s<<<%s, %s>>>", described->name,
                                            index_text(make_uint3(grid.x, grid.y, grid.z)).text,
                                            index_text(make_uint3(block.x, block.y, block.z)).text)
                                         .text);
}

static cudaError_t launch_by_address(const void *function, EmuLaunch launch, void **arguments,
                                     bool is_cooperative) {
    Kernel *kernel;
    TRY(kernel_find(function, &kernel));
    if (!arguments && kernel->described.parameter_count) return call_fail_on_null();
    launch.site = is_observed() ? source_line_of_call(call_place().code) : (EmuSite){0};
    if (!launch.site.file) launch.site = kernel->described.site;
    return submit(kernel, &launch, arguments, is_cooperative);
}

cudaError_t cudaLaunchKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream) {
    API_CALL();
    return launch_by_address(function, (EmuLaunch){{0}, grid, block, shared_bytes, stream},
                             arguments, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void *function, dim3 grid, dim3 block,
                                        void **arguments, size_t shared_bytes,
                                        cudaStream_t stream) {
    API_CALL();
    return launch_by_address(function, (EmuLaunch){{0}, grid, block, shared_bytes, stream},
                             arguments, true);
}
