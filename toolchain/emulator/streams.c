// Streams and events. All work is done as it is issued, which is one of the orders CUDA allows.
#include <emu/core.h>
#include <stdlib.h>
#include <time.h>

#include "runtime.h"

// A destroyed handle is kept for reuse and never freed, so that using it can be refused.
typedef struct Handle {
    enum { DESTROYED, STREAM = 0x53747265, EVENT = 0x4576656e } kind;
    bool timed;
    long long recorded_at; // 0 until it is recorded
    struct Handle *next_destroyed;
} Handle;

static Handle *destroyed;

long long emu_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static cudaError_t create(void **place, Handle contents) {
    if (!place) return runtime_fail(cudaErrorInvalidValue);
    runtime_lock();
    Handle *handle = destroyed ? destroyed : malloc(sizeof *handle);
    if (destroyed) destroyed = destroyed->next_destroyed;
    runtime_unlock();
    if (!handle) return runtime_fail(cudaErrorMemoryAllocation);
    *handle = contents;
    *place = handle;
    return cudaSuccess;
}

static bool is_built_in(const void *handle) {
    return (uintptr_t)handle <= (uintptr_t)cudaStreamPerThread;
}

static cudaError_t check(const void *handle, unsigned kind) {
    const bool valid = !is_built_in(handle) && ((const Handle *)handle)->kind == kind;
    return runtime_fail(valid ? cudaSuccess : cudaErrorInvalidResourceHandle);
}

static cudaError_t destroy(void *handle, unsigned kind) {
    runtime_lock();
    const cudaError_t status = check(handle, kind);
    if (status == cudaSuccess) {
        *(Handle *)handle = (Handle){.kind = DESTROYED, .next_destroyed = destroyed};
        destroyed = handle;
    }
    runtime_unlock();
    return status;
}

cudaError_t runtime_check_stream(cudaStream_t stream) {
    return is_built_in(stream) ? cudaSuccess : check(stream, STREAM);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    if (flags > cudaStreamNonBlocking) return runtime_fail(cudaErrorInvalidValue);
    return create((void **)stream, (Handle){.kind = STREAM});
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return cudaStreamCreateWithFlags(stream, 0);
}
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return destroy(stream, STREAM);
}
cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return runtime_check_stream(stream);
}
cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return runtime_check_stream(stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    (void)flags;
    const cudaError_t status = runtime_check_stream(stream);
    return status != cudaSuccess ? status : check(event, EVENT);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) {
    if (!callback || flags) return runtime_fail(cudaErrorInvalidValue);
    const cudaError_t status = runtime_check_stream(stream);
    if (status == cudaSuccess) callback(stream, status, data);
    return status;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    if (!function) return runtime_fail(cudaErrorInvalidValue);
    const cudaError_t status = runtime_check_stream(stream);
    if (status == cudaSuccess) function(data);
    return status;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    return create((void **)event,
                  (Handle){.kind = EVENT, .timed = !(flags & cudaEventDisableTiming)});
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return cudaEventCreateWithFlags(event, 0);
}
cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return destroy(event, EVENT);
}
cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return check(event, EVENT);
}
cudaError_t cudaEventQuery(cudaEvent_t event) {
    return check(event, EVENT);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    const cudaError_t status = cudaStreamWaitEvent(stream, event, 0);
    if (status == cudaSuccess) ((Handle *)event)->recorded_at = emu_nanoseconds();
    return status;
}

static bool holds_time(cudaEvent_t event) {
    const Handle *handle = (const Handle *)event;
    return check(event, EVENT) == cudaSuccess && handle->timed && handle->recorded_at;
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    if (!milliseconds) return runtime_fail(cudaErrorInvalidValue);
    if (!holds_time(start) || !holds_time(stop))
        return runtime_fail(cudaErrorInvalidResourceHandle);
    *milliseconds = (float)(((Handle *)stop)->recorded_at - ((Handle *)start)->recorded_at) / 1e6f;
    return cudaSuccess;
}
