// What a program may set on a device, and the reset that undoes it.
#include "allocation.h"
#include "call.h"
#include "capture.h"
#include "cuda_events.h"
#include "device/builtins/heap.h"
#include "device/threads/fiber.h"
#include "streams.h"
#include "variables.h"

typedef struct Choices {
    bool has_begun;
    unsigned flags;
    enum cudaFuncCache cache;
    size_t limits[cudaLimitPersistingL2CacheSize + 1];
} Choices;

static Choices choices_by_device[MOST_DEVICES];

static Choices *choices(void) {
    Choices *own = &choices_by_device[current_device()];
    if (!own->has_begun)
        *own = (Choices){true, .limits = {[cudaLimitStackSize] = 1024,
                                          [cudaLimitPrintfFifoSize] = 1 << 20,
                                          [cudaLimitDevRuntimePendingLaunchCount] = 2048,
                                          [cudaLimitMaxL2FetchGranularity] = 64}};
    return own;
}

cudaError_t cudaDriverGetVersion(int *version) {
    API_CALL();
    return call_answer(version, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int *version) {
    API_CALL();
    return cudaDriverGetVersion(version);
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted) {
    API_CALL();
    return call_answer(wanted ? device : NULL, 0);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    API_CALL();
    const unsigned schedule = flags & cudaDeviceScheduleMask;
    if (flags > 0xFF || (schedule & (schedule - 1))) return call_fail_on_flags(flags);
    choices()->flags = flags;
    return cudaSuccess;
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) {
    API_CALL();
    TRY(device_check(device));
    if (!(flags & cudaInitDeviceFlagsAreValid)) return cudaSuccess;
    const int callers = device_switch(device);
    const cudaError_t error = cudaSetDeviceFlags(device_flags);
    device_switch(callers);
    return error;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    API_CALL();
    return call_answer((int *)flags, (int)(choices()->flags | cudaDeviceMapHost));
}

static cudaError_t check_limit(enum cudaLimit limit) {
    if (limit < COUNT_OF(choices()->limits)) return cudaSuccess;
    return call_fail(cudaErrorUnsupportedLimit, "There is no limit %d.", limit);
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
    API_CALL();
    if (!value) return call_fail_on_null();
    TRY(check_limit(limit));
    *value = limit == cudaLimitMallocHeapSize ? heap_limit() : choices()->limits[limit];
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
    choices()->limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference) {
    API_CALL();
    if (preference > cudaFuncCachePreferEqual) return call_fail_on_flags(preference);
    choices()->cache = preference;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference) {
    API_CALL();
    return call_answer((int *)preference, (int)choices()->cache);
}

cudaError_t cudaDeviceReset(void) {
    API_CALL();
    streams_reset();
    events_reset();
    allocation_reset();
    if (device_count() == 1) heap_reset(); // several devices share one
    peers_reset();
    variables_reset();
    capture_reset();
    choices()->has_begun = false;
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
