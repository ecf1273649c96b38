#include "streams.h"

#include <emu/foreign_work.h>

#include "call.h"
#include "capture.h"
#include "device/builtins/print_buffer.h"
#include "device/threads/block.h"
#include "variables.h"

enum { LIVE_STREAM = 0x53747265, LEAST_PRIORITY = 0, GREATEST_PRIORITY = -5 };

// A query this soon after the work would find it unfinished.
static const double FRESH_SECONDS = 0.02;

// Defined by a source that is compiled with --default-stream per-thread.
extern const bool emu_per_thread_default_stream __attribute__((weak));

// A destroyed stream is kept for reuse and never freed, so that using it can be refused.
static ARRAY_OF(Stream *) streams;
static Stream *legacy_streams[MOST_DEVICES];
static Clock blocking_work[MOST_DEVICES]; // of the streams that the legacy one takes turns with
static Clock host_clock;                  // what the host has waited for, in any of its threads

bool host_has_waited_for(Stamp stamp) {
    return clock_covers(&host_clock, stamp);
}

bool host_has_waited_for_all(const Clock *clock) {
    return clock_covers_all(&host_clock, clock);
}

static Stream *new_stream(void) {
    Stream *stream = *APPEND(streams) = zeroed(1, sizeof *stream);
    stream->number = streams.count - 1;
    return stream;
}

// The first device's comes first, so that a program with no streams has clocks of one number.
static Stream *legacy_of(int device) {
    for (int each = 0; !legacy_streams[device]; each++) {
        Stream *stream = legacy_streams[each] = legacy_streams[each] ?: new_stream();
        stream->mark = LIVE_STREAM;
        stream->device = each;
        stream->is_legacy = true;
    }
    return legacy_streams[device];
}

static Stream *create(unsigned flags, int priority) {
    legacy_of(current_device());
    Stream *stream = NULL;
    for (size_t i = streams.count; i-- > 0 && !stream && streams.count - i <= 64;)
        if (!streams.items[i]->mark && clock_covers_all(&host_clock, &streams.items[i]->clock))
            stream = streams.items[i];
    if (!stream) stream = new_stream();
    stream->device = current_device();
    stream->mark = LIVE_STREAM;
    stream->flags = flags;
    stream->priority = GREATER(LESSER(priority, LEAST_PRIORITY), GREATEST_PRIORITY);
    ANNOUNCE(stream_created);
    return stream;
}

static bool is_built_in(cudaStream_t handle) {
    return (uintptr_t)handle <= (uintptr_t)cudaStreamFireAndForget;
}

cudaError_t stream_find(cudaStream_t handle, Stream **stream) {
    static _Thread_local Stream **own_by_device;
    *stream = is_built_in(handle) ? legacy_of(current_device()) : handle;
    if (handle == cudaStreamPerThread || (!handle && &emu_per_thread_default_stream)) {
        if (!own_by_device) own_by_device = zeroed_for_thread(MOST_DEVICES * sizeof(Stream *));
        Stream **own = &own_by_device[current_device()];
        if (!*own || !(*own)->mark) *own = create(0, 0);
        *stream = *own;
    }
    if ((*stream)->mark == LIVE_STREAM) return cudaSuccess;
    return call_fail(cudaErrorInvalidResourceHandle,
                     "That stream was never created, or has been destroyed.");
}

cudaError_t stream_check(cudaStream_t handle) {
    Stream *stream;
    return stream_find(handle, &stream);
}

cudaError_t stream_check_not_capturing(cudaStream_t handle) {
    Stream *stream;
    TRY(stream_find(handle, &stream));
    return stream->capture ? capture_refuse(stream->capture, cudaErrorStreamCaptureUnsupported)
                           : cudaSuccess;
}

cudaError_t stream_check_not_implicit(const Stream *stream) {
    for (size_t i = 0; stream->is_legacy && capture_is_under_way() && i < streams.count; i++)
        if (streams.items[i]->capture && streams.items[i]->device == stream->device &&
            !(streams.items[i]->flags & cudaStreamNonBlocking))
            return capture_refuse(streams.items[i]->capture, cudaErrorStreamCaptureImplicit);
    return cudaSuccess;
}

void stream_catch_up(Stream *stream) {
    clock_join(&stream->clock, &host_clock);
    if (stream->is_legacy)
        clock_join(&stream->clock, &blocking_work[stream->device]);
    else if (!(stream->flags & cudaStreamNonBlocking))
        clock_join(&stream->clock, &legacy_of(stream->device)->clock);
}

static void share_with_legacy(const Stream *stream) {
    if (!stream->is_legacy && !(stream->flags & cudaStreamNonBlocking))
        clock_join(&blocking_work[stream->device], &stream->clock);
}

static void run_in(Stream *stream, const Operation *operation, Waiting waiting) {
    if (!is_observed()) {
        operation->run(operation, (Stamp){0});
        return;
    }
    stream_catch_up(stream);
    Work work = operation->work;
    work.stamp = clock_tick(&stream->clock, stream->number, ++stream->ticks);
    share_with_legacy(stream);
    ANNOUNCE(work_starting, &work, &stream->clock);
    if (waiting == HOST_CALLED) streams_host_waits(&stream->clock, true);
    operation->run(operation, work.stamp);
    if (waiting == HOST_WAITS) streams_host_waits(&stream->clock, true);
    stream->issued_at = seconds_now();
}

cudaError_t stream_submit(cudaStream_t handle, const Operation *operation, Waiting waiting) {
    Stream *stream;
    TRY(stream_find(handle, &stream));
    const int device = operation->is_recorded ? operation->device : stream->device;
    if (stream->capture) {
        clock_tick(&stream->captured, stream->number, stream->capture->nodes.count + 1);
        clock_join(&stream->capture->all_work, &stream->captured);
        Operation recorded = *operation;
        recorded.is_recorded = true;
        recorded.device = device;
        return capture_add(stream->capture, &recorded);
    }
    TRY(stream_check_not_implicit(stream));
    if (capture_of_this_thread())
        ANNOUNCE(work_escaped_capture, &operation->work, capture_of_this_thread()->began_at);
    const int callers = device_switch(device);
    variables_follow_device();
    run_in(stream, operation, waiting);
    device_switch(callers);
    return cudaSuccess;
}

void streams_host_waits(const Clock *clock, bool implied) {
    if (!is_observed()) return;
    clock_join(&host_clock, clock);
    print_flush_finished(&host_clock);
    ANNOUNCE(host_waited, implied);
}

static const Clock *work_of(DeviceSet devices) {
    static Clock work;
    work.count = 0;
    for (size_t i = 0; is_observed() && i < streams.count; i++) {
        const Stream *stream = streams.items[i];
        if (devices == all_devices()) // which is the same, and quicker
            clock_tick(&work, stream->number, stream->ticks);
        else if (devices >> stream->device & 1)
            clock_join(&work, &stream->clock);
    }
    return &work;
}

void streams_wait_for(DeviceSet devices, bool implied) {
    streams_host_waits(work_of(devices), implied);
}

void streams_meet(DeviceSet devices) {
    legacy_of(device_count() - 1);
    const Clock *work = work_of(devices);
    for (size_t i = 0; i < streams.count; i++)
        if (devices >> streams.items[i]->device & 1) stream_wait_for(streams.items[i], work);
}

cudaError_t streams_poll(const Clock *clock, double *issued_at) {
    const bool is_fresh = seconds_now() - *issued_at < FRESH_SECONDS;
    *issued_at = 0;
    if (is_fresh && !clock_covers_all(&host_clock, clock)) return cudaErrorNotReady;
    streams_host_waits(clock, false);
    return cudaSuccess;
}

void streams_end_capture(const struct CUgraph_st *graph) {
    for (size_t i = 0; i < streams.count; i++) {
        if (streams.items[i]->capture != graph) continue;
        streams.items[i]->capture = NULL;
        streams.items[i]->captured.count = 0;
    }
}

void streams_reset(void) {
    streams_wait_for(1u << current_device(), true);
    for (size_t i = 0; i < streams.count; i++) {
        Stream *stream = streams.items[i];
        if (stream->device == current_device() && !stream->is_legacy) stream->mark = 0;
        stream->capture = NULL;
    }
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
    API_CALL();
    if (!stream) return call_fail_on_null();
    if (flags > cudaStreamNonBlocking) return call_fail_on_flags(flags);
    *stream = create(flags, priority);
    return cudaSuccess;
}

// A kernel's launches all run in one order, so its streams need no records.
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    if (emu_block) return *stream = cudaStreamFireAndForget, cudaSuccess;
    API_CALL();
    return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    API_CALL();
    return cudaStreamCreateWithPriority(stream, 0, 0);
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
    if (emu_block) return cudaSuccess;
    API_CALL();
    if (is_built_in(handle))
        return call_fail(cudaErrorInvalidResourceHandle, "The default stream cannot be destroyed.");
    TRY(stream_check(handle));
    handle->mark = 0;
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t handle, unsigned *flags) {
    API_CALL();
    Stream *stream;
    if (!flags) return call_fail_on_null();
    TRY(stream_find(handle, &stream));
    *flags = stream->flags;
    return cudaSuccess;
}

cudaError_t cudaStreamGetDevice(cudaStream_t handle, int *device) {
    API_CALL();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    return call_answer(device, stream->device);
}

cudaError_t cudaStreamGetPriority(cudaStream_t handle, int *priority) {
    API_CALL();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    return call_answer(priority, stream->priority);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    API_CALL();
    if (least) *least = LEAST_PRIORITY;
    if (greatest) *greatest = GREATEST_PRIORITY;
    return cudaSuccess;
}

static cudaError_t find_for_waiting(cudaStream_t handle, Stream **stream) {
    TRY(stream_check_not_capturing(handle));
    stream_find(handle, stream);
    TRY(stream_check_not_implicit(*stream));
    TRY(capture_check_unsafe_call());
    if ((*stream)->is_legacy) stream_catch_up(*stream);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
    API_WAIT();
    Stream *stream = NULL;
    TRY(find_for_waiting(handle, &stream));
    streams_host_waits(&stream->clock, false);
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
    API_WAIT();
    Stream *stream = NULL;
    TRY(find_for_waiting(handle, &stream));
    return streams_poll(&stream->clock, &stream->issued_at);
}

cudaError_t cudaDeviceSynchronize(void) {
    API_WAIT();
    for (size_t i = 0; capture_is_under_way() && i < streams.count; i++)
        if (streams.items[i]->capture && streams.items[i]->device == current_device())
            return capture_refuse(streams.items[i]->capture, cudaErrorStreamCaptureUnsupported);
    streams_wait_for(1u << current_device(), false);
    return cudaSuccess;
}

void stream_wait_for(Stream *stream, const Clock *clock) {
    stream_catch_up(stream);
    clock_join(&stream->clock, clock);
    share_with_legacy(stream);
}

// ---- The host's own functions, as work in a stream

static void call_host(const Operation *operation, Stamp stamp) {
    (void)stamp;
    call_let_host_run();
    if (operation->host.function)
        operation->host.function(operation->host.data);
    else
        operation->host.callback(operation->host.stream, cudaSuccess, operation->host.data);
}

bool stream_calls_host(const Operation *operation) {
    return operation->run == call_host;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) {
    API_CALL();
    if (!callback) return call_fail_on_null();
    if (flags) return call_fail_on_flags(flags);
    TRY(stream_check_not_capturing(stream));
    return stream_submit(stream, &(Operation){call_host, .host = {NULL, callback, stream, data}},
                         HOST_CALLED);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    API_CALL();
    if (!function) return call_fail_on_null();
    return stream_submit(stream, &(Operation){call_host, .host = {function, NULL, stream, data}},
                         HOST_CALLED);
}

cudaStream_t *emu_foreign_stream(void) {
    static _Thread_local cudaStream_t current;
    return &current;
}
