// The one device that the emulator presents.
#include "allocation.h"
#include "call.h"
#include "capture.h"
#include "cuda_events.h"
#include "device/builtins/heap.h"
#include "device/threads/fiber.h"
#include "device/threads/pool.h"
#include "streams.h"
#include "support/hardware.h"
#include "variables.h"

typedef struct Choices {
    unsigned flags;
    enum cudaFuncCache cache;
    size_t limits[cudaLimitPersistingL2CacheSize + 1];
} Choices;

#define DEFAULTS                                                                                   \
    {                                                                                              \
        .limits = {                                                                                \
            [cudaLimitStackSize] = 1024,                                                           \
            [cudaLimitPrintfFifoSize] = 1 << 20,                                                   \
            [cudaLimitDevRuntimePendingLaunchCount] = 2048,                                        \
            [cudaLimitMaxL2FetchGranularity] = 64                                                  \
        }                                                                                          \
    }
static Choices choices = DEFAULTS;

static cudaError_t answer(int *place, int value) {
    if (!place) return call_fail_on_null();
    *place = value;
    return cudaSuccess;
}

#define ANSWERS(function, value)                                                                   \
    cudaError_t function(int *place) {                                                             \
        API_CALL();                                                                                \
        return answer(place, value);                                                               \
    }
ANSWERS(cudaGetDeviceCount, 1)
ANSWERS(cudaGetDevice, 0)
ANSWERS(cudaDriverGetVersion, CUDART_VERSION)
ANSWERS(cudaRuntimeGetVersion, CUDART_VERSION)

cudaError_t cudaSetDevice(int device) {
    API_CALL();
    return call_check_device(device);
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted) {
    API_CALL();
    return answer(wanted ? device : NULL, 0);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
    API_CALL();
    TRY(call_check_device(device | peer));
    return answer(can, 0);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
    API_CALL();
    (void)flags;
    return call_fail(cudaErrorInvalidDevice, "Device %d is no peer: the emulator has one device.",
                     peer);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    API_CALL();
    return cudaDeviceEnablePeerAccess(peer, 0);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    API_CALL();
    if (!properties) return call_fail_on_null();
    TRY(call_check_device(device));
    pool_worker_count(); // so that a bad LADDER_THREADS is refused before any work
    *properties = (struct cudaDeviceProp){
        .name = "CPU emulator",
        .major = emulated_device.capability / 10,
        .minor = emulated_device.capability % 10,
        .totalGlobalMem = allocation_total_bytes(),
        .totalConstMem = 64 << 10,
        .memPitch = INT32_MAX,
        .textureAlignment = 512,
        .texturePitchAlignment = 32,
        .surfaceAlignment = 512,
        .sharedMemPerBlock = DEFAULT_SHARED_BYTES,
        .sharedMemPerBlockOptin = most_shared_bytes(emulated_device),
        .sharedMemPerMultiprocessor = emulated_device.shared_bytes,
        .reservedSharedMemPerBlock = reserved_shared_bytes(emulated_device),
        .multiProcessorCount = (int)emulated_device.multiprocessors,
        .warpSize = WARP_SIZE,
        .regsPerBlock = MULTIPROCESSOR_REGISTERS,
        .regsPerMultiprocessor = MULTIPROCESSOR_REGISTERS,
        .maxThreadsPerBlock = MAX_BLOCK_THREADS,
        .maxThreadsPerMultiProcessor = (int)emulated_device.warps * WARP_SIZE,
        .maxBlocksPerMultiProcessor = (int)emulated_device.blocks,
        .maxThreadsDim = {MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, 64},
        .maxGridSize = {INT32_MAX, 65535, 65535},
        .maxTexture1D = 131072,
        .maxTexture2D = {131072, 65536},
        .maxTexture3D = {16384, 16384, 16384},
        .maxTexture1DLayered = {32768, 2048},
        .maxTexture2DLayered = {32768, 32768, 2048},
        .clockRate = 1000000, // in kHz: clock64() counts nanoseconds
        // Nominal. Programs divide by these, so they must not be 0.
        .memoryClockRate = 1000000,
        .memoryBusWidth = 128,
        .l2CacheSize = 4 << 20,
        // Programs give up without these, and are right whether or not work really overlaps.
        .deviceOverlap = 1,
        .asyncEngineCount = 2,
        .concurrentKernels = 1,
        .canMapHostMemory = 1,
        .unifiedAddressing = 1,
        .managedMemory = 1,
        .concurrentManagedAccess = 1,
        .cooperativeLaunch = 1,
        .streamPrioritiesSupported = 1,
        .memoryPoolsSupported = 1,
        .hostRegisterSupported = 1,
        .globalL1CacheSupported = 1,
        .localL1CacheSupported = 1,
    };
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
    API_CALL();
    struct cudaDeviceProp properties = {0};
    TRY(cudaGetDeviceProperties(&properties, device));
#define CASE_FIELD(name, number, field)                                                            \
    case name: return answer(value, (int)properties.field);
    switch (attribute) { EMU_ATTRIBUTES(CASE_FIELD) }
    return call_fail(cudaErrorInvalidValue, "The emulator has no attribute %d.", attribute);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    API_CALL();
    const unsigned schedule = flags & cudaDeviceScheduleMask;
    if (flags > 0xFF || (schedule & (schedule - 1))) return call_fail_on_flags(flags);
    choices.flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    API_CALL();
    return answer((int *)flags, (int)(choices.flags | cudaDeviceMapHost));
}

static cudaError_t check_limit(enum cudaLimit limit) {
    if (limit < COUNT_OF(choices.limits)) return cudaSuccess;
    return call_fail(cudaErrorUnsupportedLimit, "There is no limit %d.", limit);
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
    API_CALL();
    if (!value) return call_fail_on_null();
    TRY(check_limit(limit));
    *value = limit == cudaLimitMallocHeapSize ? heap_limit() : choices.limits[limit];
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    API_CALL();
    TRY(check_limit(limit));
    if (limit == cudaLimitMallocHeapSize && !heap_set_limit(value))
        return call_fail(cudaErrorInvalidValue,
                         "Set the heap's size before the first kernel that calls malloc.");
    if (limit == cudaLimitStackSize && value > 512 << 10)
        return call_fail(cudaErrorInvalidValue, "A thread's stack is at most 512 KiB.");
    if (limit == cudaLimitStackSize) fibers_allow_for_limit(value);
    choices.limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference) {
    API_CALL();
    if (preference > cudaFuncCachePreferEqual) return call_fail_on_flags(preference);
    choices.cache = preference;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference) {
    API_CALL();
    return answer((int *)preference, (int)choices.cache);
}

cudaError_t cudaDeviceReset(void) {
    API_CALL();
    streams_reset();
    events_reset();
    allocation_reset();
    heap_reset();
    variables_reset();
    capture_reset();
    choices = (Choices)DEFAULTS;
    return cudaSuccess;
}

// Nothing is recorded, so there is nothing to start or stop. --profile covers the whole run.
cudaError_t cudaProfilerStart(void) {
    API_CALL();
    return cudaSuccess;
}

cudaError_t cudaProfilerStop(void) {
    API_CALL();
    return cudaSuccess;
}
