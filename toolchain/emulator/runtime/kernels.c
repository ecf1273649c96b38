#include "kernels.h"

#include <string.h>

#include "call.h"
#include "register_counts.h"
#include "support/hardware.h"
#include "support/modules.h"

// Only nvcc knows a kernel's registers. Without it, these are so few that they limit nothing.
enum { NOMINAL_REGISTERS = 32 };

static _Thread_local Kernel **kernel_wanted;

static Map by_runner, copies, bounds, names;
static ARRAY_OF(Kernel *) kernels;

static void **copy_slot(EmuPass pass, const char *unit, const char *key) {
    return map_slot(&copies, hash_text(hash_text(pass, unit), key) | 1);
}

// A copy is filed under its source, since two sources may each have a static kernel of one name.
// It is also filed under no source: the linker keeps one instance of a template, and in each pass
// that may be a different source's.
void emu_register_kernel(int pass, const char *unit, const char *key, EmuRunner *run_threads) {
    module_add((const void *)run_threads);
    runtime_lock(); // a library may be loaded while another thread launches
    *copy_slot(pass, unit, key) = (void *)run_threads;
    if (pass == EMU_INSTRUMENTED_PASS) *copy_slot(pass, "", key) = (void *)run_threads;
    runtime_unlock();
}

void emu_register_bounds(EmuRunner *run_threads, unsigned max_threads) {
    runtime_lock();
    *map_slot(&bounds, (uintptr_t)run_threads) = (void *)(uintptr_t)max_threads;
    runtime_unlock();
}

void emu_register_names(EmuRunner *run_threads, const char *parameter_names) {
    runtime_lock();
    *map_slot(&names, (uintptr_t)run_threads) = (void *)parameter_names;
    runtime_unlock();
}

const char *kernel_parameter_names(const Kernel *kernel) {
    EmuRunner *runner = kernel->runners[EMU_INSTRUMENTED_PASS];
    return runner ? *map_slot(&names, (uintptr_t)runner) : NULL;
}

void emu_missing_kernel(const char *key) {
    give_up(
        "the kernel %s is not compiled where __CUDA_ARCH__ is defined, so a GPU would lack it too.",
        key);
}

static void set_defaults(Kernel *kernel) {
    const size_t fixed = kernel->described.static_shared_bytes;
    for (int device = 0; device < MOST_DEVICES; device++)
        kernel->dynamic_shared_limits[device] =
            DEFAULT_SHARED_BYTES - LESSER(fixed, DEFAULT_SHARED_BYTES);
    kernel->carveout = -1;
    kernel->registers = register_count(&kernel->described) ?: NOMINAL_REGISTERS;
}

static _Thread_local dim3 next_cluster;

void emu_next_launch_has_clusters(dim3 blocks) {
    next_cluster = blocks;
}

Kernel *kernel_record(const EmuKernel *described) {
    const dim3 declared_cluster = next_cluster;
    next_cluster = (dim3){0};
    Kernel **slot = (Kernel **)map_slot(&by_runner, (uintptr_t)described->run_threads);
    if (*slot) return *slot;
    Kernel *kernel = *slot = *APPEND(kernels) = zeroed(1, sizeof *kernel);
    const size_t bytes = described->parameter_count * sizeof(EmuParameter);
    kernel->described = *described;
    kernel->cluster = declared_cluster;
    kernel->described.parameters = memcpy(zeroed(1, bytes), described->parameters, bytes);
    for (EmuPass pass = 0; pass < EMU_PASSES; pass++)
        kernel->runners[pass] = (EmuRunner *)*copy_slot(pass, described->unit, described->key);
    if (kernel->runners[EMU_FAST_PASS])
        kernel->described.max_threads =
            (unsigned)(uintptr_t)*map_slot(&bounds, (uintptr_t)kernel->runners[EMU_FAST_PASS]);
    else
        kernel->runners[EMU_FAST_PASS] = kernel->runners[EMU_HOST_PASS] ?: described->run_threads;
    if (!kernel->runners[EMU_INSTRUMENTED_PASS])
        kernel->runners[EMU_INSTRUMENTED_PASS] =
            (EmuRunner *)*copy_slot(EMU_INSTRUMENTED_PASS, "", described->key);
    set_defaults(kernel);
    return kernel;
}

bool kernel_answers_lookup(const EmuKernel *described) {
    if (kernel_wanted) *kernel_wanted = kernel_record(described);
    return kernel_wanted != NULL;
}

cudaError_t kernel_find(const void *function, Kernel **kernel) {
    *kernel = NULL;
    kernel_wanted = kernel;
    if (modules_hold_code(function)) ((void (*)(void))function)();
    kernel_wanted = NULL;
    if (*kernel) return cudaSuccess;
    call_fail(cudaErrorInvalidDeviceFunction, "Pass a __global__ function, by its name.");
    return cudaErrorInvalidDeviceFunction;
}

unsigned kernel_residency(const Kernel *kernel, unsigned threads, size_t dynamic_shared_bytes) {
    const EmuKernel *described = &kernel->described;
    if (dynamic_shared_bytes > kernel->dynamic_shared_limits[current_device()] ||
        (described->max_threads && threads > described->max_threads))
        return 0;
    return hardware_residency(emulated_device, threads,
                              described->static_shared_bytes + dynamic_shared_bytes,
                              kernel->registers)
        .blocks;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *function) {
    API_CALL();
    Kernel *kernel;
    if (!attributes) return call_fail_on_null();
    TRY(kernel_find(function, &kernel));
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = kernel->described.static_shared_bytes,
        .maxThreadsPerBlock = (int)LESSER(kernel->described.max_threads ?: MAX_BLOCK_THREADS,
                                          hardware_warps_with(kernel->registers) * WARP_SIZE),
        .numRegs = (int)kernel->registers,
        .ptxVersion = emulated_device.capability,
        .binaryVersion = emulated_device.capability,
        .maxDynamicSharedSizeBytes = (int)kernel->dynamic_shared_limits[current_device()],
        .preferredShmemCarveout = kernel->carveout,
    };
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *function, enum cudaFuncAttribute attribute,
                                 int value) {
    API_CALL();
    Kernel *kernel;
    TRY(kernel_find(function, &kernel));
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
        if (value < 0 || (size_t)value + kernel->described.static_shared_bytes >
                             most_shared_bytes(emulated_device))
            return call_fail(
                cudaErrorInvalidValue,
                "A block of this device has at most %zu bytes of shared memory, static "
                "and dynamic together.",
                most_shared_bytes(emulated_device));
        kernel->dynamic_shared_limits[current_device()] = (size_t)value;
    } else if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout && value >= -1 &&
               value <= 100) {
        kernel->carveout = value;
    } else if (attribute == cudaFuncAttributeNonPortableClusterSizeAllowed) {
        kernel->allows_large_clusters = value != 0;
    } else if (attribute >= cudaFuncAttributeRequiredClusterWidth &&
               attribute <= cudaFuncAttributeRequiredClusterDepth) {
        call_lacks("a cluster's size as an attribute");
    } else if (attribute != cudaFuncAttributeClusterSchedulingPolicyPreference) {
        return call_fail(cudaErrorInvalidValue, "Attribute %d cannot be %d.", attribute, value);
    }
    return cudaSuccess;
}

// A hint about speed, which the emulator is free to ignore.
cudaError_t cudaFuncSetCacheConfig(const void *function, enum cudaFuncCache preference) {
    API_CALL();
    Kernel *kernel;
    TRY(kernel_find(function, &kernel));
    return preference <= cudaFuncCachePreferEqual ? cudaSuccess : call_fail_on_flags(preference);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *function,
                                                          int threads, size_t shared_bytes) {
    API_CALL();
    Kernel *kernel;
    if (!blocks) return call_fail_on_null();
    TRY(kernel_find(function, &kernel));
    if (threads <= 0) return call_fail(cudaErrorInvalidValue, "A block has at least one thread.");
    *blocks = (int)kernel_residency(kernel, (unsigned)threads, shared_bytes);
    return cudaSuccess;
}

// The flags are about caching, which limits nothing here.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks,
                                                                   const void *function,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned flags) {
    API_CALL();
    if (flags > cudaOccupancyDisableCachingOverride) return call_fail_on_flags(flags);
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, shared_bytes);
}
