// The one device that the emulator presents.
#include <stdatomic.h>

#include "block.h"
#include "memory.h"
#include "pool.h"
#include "runtime.h"

static atomic_uint device_flags;
static atomic_size_t limits[] = {[cudaLimitStackSize] = 1024,
                                 [cudaLimitPrintfFifoSize] = 1 << 20,
                                 [cudaLimitMallocHeapSize] = 8 << 20};

static cudaError_t check_device(int device) {
    return runtime_fail(device == 0 ? cudaSuccess : cudaErrorInvalidDevice);
}

static cudaError_t answer(int *place, int value) {
    if (!place) return runtime_fail(cudaErrorInvalidValue);
    *place = value;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
    return answer(count, 1);
}
cudaError_t cudaGetDevice(int *device) {
    return answer(device, 0);
}
cudaError_t cudaSetDevice(int device) {
    return check_device(device);
}
cudaError_t cudaDriverGetVersion(int *version) {
    return answer(version, CUDART_VERSION);
}
cudaError_t cudaRuntimeGetVersion(int *version) {
    return answer(version, CUDART_VERSION);
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted) {
    return wanted ? answer(device, 0) : runtime_fail(cudaErrorInvalidValue);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    if (!properties) return runtime_fail(cudaErrorInvalidValue);
    if (check_device(device) != cudaSuccess) return cudaErrorInvalidDevice;
    *properties = (struct cudaDeviceProp){
        .name = "CPU emulator",
        .major = 8,
        .totalGlobalMem = memory_total_bytes(),
        .totalConstMem = 64 << 10,
        .memPitch = INT32_MAX,
        .textureAlignment = 512,
        .sharedMemPerBlock = MAX_SHARED_BYTES,
        .sharedMemPerBlockOptin = MAX_SHARED_BYTES,
        .sharedMemPerMultiprocessor = MAX_SHARED_BYTES,
        .multiProcessorCount = pool_worker_count(),
        .warpSize = WARP_SIZE,
        .regsPerBlock = 64 << 10,
        .regsPerMultiprocessor = 64 << 10,
        .maxThreadsPerBlock = MAX_BLOCK_THREADS,
        .maxThreadsPerMultiProcessor = 2 * MAX_BLOCK_THREADS,
        .maxBlocksPerMultiProcessor = 32,
        .maxThreadsDim = {MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, 64},
        .maxGridSize = {INT32_MAX, 65535, 65535},
        .clockRate = 1000000, // in kHz: clock64() counts nanoseconds
        // Programs give up without these, and are right whether or not work really overlaps.
        .deviceOverlap = 1,
        .asyncEngineCount = 1,
        .concurrentKernels = 1,
        .canMapHostMemory = 1,
        .unifiedAddressing = 1,
        .managedMemory = 1,
        .concurrentManagedAccess = 1,
    };
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
    struct cudaDeviceProp properties;
    const cudaError_t status = cudaGetDeviceProperties(&properties, device);
    if (status != cudaSuccess) return status;
#define CASE_FIELD(name, number, field)                                                            \
    case name: return answer(value, (int)properties.field);
    switch (attribute) { EMU_ATTRIBUTES(CASE_FIELD) }
    return runtime_fail(cudaErrorInvalidValue);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    device_flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    return answer((int *)flags, (int)(device_flags | cudaDeviceMapHost));
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
    if (!value) return runtime_fail(cudaErrorInvalidValue);
    if (limit > cudaLimitMallocHeapSize) return runtime_fail(cudaErrorUnsupportedLimit);
    *value = limits[limit];
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    if (limit > cudaLimitMallocHeapSize) return runtime_fail(cudaErrorUnsupportedLimit);
    limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference) {
    return runtime_fail(preference <= cudaFuncCachePreferEqual ? cudaSuccess
                                                               : cudaErrorInvalidValue);
}

// A launch returns when its grid is done, so only another host thread's can be running.
cudaError_t cudaDeviceSynchronize(void) {
    runtime_lock();
    runtime_unlock();
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void) {
    memory_release_all();
    return cudaSuccess;
}
