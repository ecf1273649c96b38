// A launch: checks its shape against CUDA's limits, and queues its grid.
#include <stdlib.h>
#include <string.h>

#include "allocation.h"
#include "call.h"
#include "children.h"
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
    const size_t fixed = kernel->described.static_shared_bytes,
                 allowed = kernel->dynamic_shared_limits[current_device()];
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
    if (launch->shared_bytes > allowed)
        return allowed + fixed == DEFAULT_SHARED_BYTES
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

static const char *cluster_fault(const Kernel *kernel, dim3 grid, dim3 cluster) {
    if (volume(cluster) > 1 && emulated_device.capability < 90)
        return "clusters need a Hopper; build with -arch=sm_90";
    if (volume(cluster) == 0 || grid.x % cluster.x || grid.y % cluster.y || grid.z % cluster.z)
        return "each side of the grid must be a multiple of the cluster's";
    if (volume(cluster) >
        (kernel->allows_large_clusters ? MOST_CLUSTER_BLOCKS : PORTABLE_CLUSTER_BLOCKS))
        return "a cluster has at most 8 blocks, or 16 with "
               "cudaFuncAttributeNonPortableClusterSizeAllowed";
    if (volume(kernel->cluster) && memcmp(&cluster, &kernel->cluster, sizeof cluster) != 0)
        return "the launch's cluster differs from the kernel's __cluster_dims__";
    return NULL;
}

static void run_one_grid(const Operation *operation, Stamp stamp) {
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
                       stamp,
                       operation->grid.cluster,
                       kernel_parameter_names(kernel),
                       operation->grid.may_start_early};
    finding_note_launch(grid.kernel);
    ANNOUNCE(grid_starting, &grid);
    if (repeats_skip(&grid)) {
        ANNOUNCE(grid_ended, &grid);
        return;
    }
    if (is_observed()) open_arguments(&grid);
    print_begin_launch(&grid);
    progress_begin(&grid);
    const double seconds = sampling_run_grid(&grid, kernel->launches[current_device()]++);
    progress_end();
    print_end_launch();
    if (emu_settings.is_example && finding_has_errors()) { // see finding_begin_for
        ANNOUNCE(program_aborting);
        quick_exit(EXIT_FAILURE);
    }
    if (!children_were_launched()) repeats_note_run(&grid, seconds);
}

static void run_grid(const Operation *operation, Stamp stamp) {
    run_one_grid(operation, stamp);
    for (Operation child; children_take_next(&child); operation_drop_arguments(&child))
        run_one_grid(&child, stamp);
}

// A cluster of zeros is one that the launch does not give.
static Operation operation_for(Kernel *kernel, const EmuLaunch *launch, void *const *arguments,
                               bool is_cooperative, dim3 cluster) {
    if (!cluster.x) cluster = kernel->cluster.x ? kernel->cluster : (dim3){1, 1, 1};
    return (Operation){run_grid,
                       {"kernel ", kernel->described.name, at_site(launch->site), {0}},
                       .is_launch = true,
                       .grid = {kernel, *launch, arguments, is_cooperative, cluster, false}};
}

static cudaError_t submit(Operation operation) {
    const Kernel *kernel = operation.grid.kernel;
    const EmuLaunch *launch = &operation.grid.launch;
    const char *fault = shape_fault(kernel, launch);
    if (fault) return call_fail(cudaErrorInvalidValue, "%s.", fault);
    const unsigned most_threads = hardware_warps_with(kernel->registers) * WARP_SIZE;
    if (volume(launch->block) > most_threads)
        return call_fail(
            cudaErrorLaunchOutOfResources,
            "nvcc gives each thread %u registers, so a block holds at most %u threads. "
            "Use fewer, or have nvcc use fewer registers with __launch_bounds__(%u).",
            kernel->registers, most_threads, (unsigned)volume(launch->block));
    if ((fault = cluster_fault(kernel, launch->grid, operation.grid.cluster)))
        return call_fail(cudaErrorInvalidClusterSize, "%s.", fault);
    if (operation.grid.is_cooperative && volume(launch->grid) > most_resident(kernel, launch))
        return call_fail(cudaErrorCooperativeLaunchTooLarge,
                         "The device holds only %u of these blocks at once. Size the grid with "
                         "cudaOccupancyMaxActiveBlocksPerMultiprocessor.",
                         most_resident(kernel, launch));
    Stream *stream;
    TRY(stream_find(launch->stream, &stream));
    if (stream->device != current_device())
        return call_fail(cudaErrorInvalidResourceHandle,
                         "Its stream was made on device %d, and the current device is %d. Call "
                         "cudaSetDevice first, or make a stream for each device.",
                         stream->device, current_device());
    return stream_submit(launch->stream, &operation, HOST_GOES_ON);
}

// The runtime's lock is the host's until the parent's grid ends.
static void launch_from_kernel(const EmuKernel *described, const EmuLaunch *launch,
                               void *const *arguments) {
    region_table_lock();
    Kernel *kernel = kernel_record(described);
    region_table_unlock();
    const Operation child = operation_for(kernel, launch, arguments, false, (dim3){0});
    children_add(&child, shape_fault(kernel, launch)
                             ?: cluster_fault(kernel, launch->grid, child.grid.cluster));
}

void emu_launch(const EmuKernel *described, const EmuLaunch *launch, void *const *arguments) {
    if (kernel_answers_lookup(described)) return;
    if (!launch)
        give_up("kernel %s (%s) was called like a function. Launch it, as "
                "%s<<<blocks, threads>>>(...).",
                described->name, place_text(at_site(described->site)).text, described->name);
    if (emu_block) {
        launch_from_kernel(described, launch, arguments);
        return;
    }
    API_ENTER("a launch", true);
    if (submit(operation_for(kernel_record(described), launch, arguments, false, (dim3){0})) ==
        cudaSuccess)
        return;
    const dim3 grid = launch->grid, block = launch->block;
    call_launch_failed(launch->site, phrase("%s<<<%s, %s>>>", described->name,
                                            index_text(make_uint3(grid.x, grid.y, grid.z)).text,
                                            index_text(make_uint3(block.x, block.y, block.z)).text)
                                         .text);
}

static cudaError_t submit_with(Operation operation, void **arguments) {
    const EmuKernel *described = &operation.grid.kernel->described;
    if (!arguments && described->parameter_count) return call_fail_on_null();
    EmuSite *site = &operation.grid.launch.site;
    if (is_observed()) *site = source_line_of_call(call_place().code);
    if (!site->file) *site = described->site;
    operation.work.place = at_site(*site);
    operation.grid.arguments = arguments;
    return submit(operation);
}

static cudaError_t launch_by_address(const void *function, EmuLaunch launch, void **arguments,
                                     bool is_cooperative) {
    Kernel *kernel;
    TRY(kernel_find(function, &kernel));
    return submit_with(operation_for(kernel, &launch, NULL, is_cooperative, (dim3){0}), arguments);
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

// The other attributes only affect when and where blocks run.
static const cudaLaunchAttributeValue *attribute_of(const cudaLaunchConfig_t *config,
                                                    cudaLaunchAttributeID id) {
    static const cudaLaunchAttributeValue zeros;
    for (unsigned i = 0; i < config->numAttrs; i++)
        if (config->attrs[i].id == id) return &config->attrs[i].val;
    return &zeros;
}

static Operation configured(Kernel *kernel, const cudaLaunchConfig_t *config) {
    if (attribute_of(config, cudaLaunchAttributeProgrammaticEvent)->programmaticEvent.event ||
        attribute_of(config, cudaLaunchAttributeLaunchCompletionEvent)->launchCompletionEvent.event)
        call_lacks("an event as an attribute of a launch");
    const cudaLaunchAttributeValue *cluster =
        attribute_of(config, cudaLaunchAttributeClusterDimension);
    Operation operation = operation_for(
        kernel,
        &(EmuLaunch){
            {0}, config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream},
        NULL, attribute_of(config, cudaLaunchAttributeCooperative)->cooperative,
        (dim3){cluster->clusterDim.x, cluster->clusterDim.y, cluster->clusterDim.z});
    operation.grid.may_start_early =
        emulated_device.capability >= 90 &&
        attribute_of(config, cudaLaunchAttributeProgrammaticStreamSerialization)
            ->programmaticStreamSerializationAllowed;
    return operation;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *function,
                                void **arguments) {
    API_CALL();
    Kernel *kernel;
    if (!config) return call_fail_on_null();
    TRY(kernel_find(function, &kernel));
    return submit_with(configured(kernel, config), arguments);
}

cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *function,
                                           const cudaLaunchConfig_t *config) {
    API_CALL();
    Kernel *kernel;
    if (!clusters || !config) return call_fail_on_null();
    TRY(kernel_find(function, &kernel));
    const Operation wanted = configured(kernel, config);
    const char *fault = shape_fault(kernel, &wanted.grid.launch)
                            ?: cluster_fault(kernel, config->gridDim, wanted.grid.cluster);
    if (fault) return call_fail(cudaErrorInvalidClusterSize, "%s.", fault);
    *clusters = (int)(most_resident(kernel, &wanted.grid.launch) / volume(wanted.grid.cluster));
    return cudaSuccess;
}
