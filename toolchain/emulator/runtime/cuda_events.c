#include "cuda_events.h"

#include "call.h"
#include "capture.h"
#include "events/services.h"
#include "repeats.h"
#include "streams.h"

enum { LIVE_EVENT = 0x4576656e };

// A destroyed event is kept for reuse and never freed, so that using it can be refused.
typedef struct CUevent_st {
    unsigned mark, flags;
    int device;
    long long recorded_at; // 0 until it is recorded
    double issued_at;
    const void *code;
    Clock clock, captured;      // as a stream has
    struct CUgraph_st *capture; // if it was recorded in one
    struct CUevent_st *next_destroyed;
} Event;

static ARRAY_OF(Event *) events;
static Event *destroyed;

static cudaError_t check(const Event *event) {
    if ((uintptr_t)event > (uintptr_t)cudaStreamPerThread && event->mark == LIVE_EVENT)
        return cudaSuccess;
    return call_fail(
        cudaErrorInvalidResourceHandle,
        "That event was never created, or has been destroyed. Call cudaEventCreate first.");
}

static void destroy(Event *event) {
    event->mark = 0;
    event->next_destroyed = destroyed;
    destroyed = event;
}

void events_reset(void) {
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i]->mark && events.items[i]->device == current_device())
            destroy(events.items[i]);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *made, unsigned flags) {
    API_CALL();
    if (!made) return call_fail_on_null();
    if (flags > 7 || (flags & cudaEventInterprocess && !(flags & cudaEventDisableTiming)))
        return call_fail_on_flags(flags);
    Event *event = destroyed ? destroyed : (*APPEND(events) = zeroed(1, sizeof *event));
    destroyed = event->next_destroyed;
    event->clock.count = 0;
    *event = (Event){.mark = LIVE_EVENT,
                     .flags = flags,
                     .device = current_device(),
                     .clock = event->clock,
                     .captured = event->captured};
    *made = event;
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    API_CALL();
    return cudaEventCreateWithFlags(event, 0);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    API_CALL();
    TRY(check(event));
    destroy(event);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t handle) {
    API_WAIT();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    TRY(check(event));
    if (event->device != stream->device)
        return call_fail(cudaErrorInvalidResourceHandle,
                         "The event was made on device %d, and the stream is on device %d. Make an "
                         "event for each device.",
                         event->device, stream->device);
    TRY(stream_check_not_implicit(stream));
    event->capture = stream->capture;
    event->captured.count = 0;
    clock_join(&event->captured, &stream->captured);
    if (stream->capture) return cudaSuccess;
    stream_catch_up(stream);
    event->clock.count = 0;
    clock_join(&event->clock, &stream->clock);
    event->recorded_at = emu_nanoseconds() + repeats_nanoseconds_skipped();
    event->issued_at = seconds_now();
    event->code = call_place().code;
    return cudaSuccess;
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    API_WAIT();
    if (flags == cudaEventRecordExternal) call_lacks("an event as a node of a graph");
    return flags ? call_fail_on_flags(flags) : cudaEventRecord(event, stream);
}

// This is how a capture spreads to more streams, and how they come back.
static cudaError_t join_capture(Stream *stream, const Event *event) {
    if (stream->is_legacy) return capture_refuse(event->capture, cudaErrorStreamCaptureImplicit);
    if (stream->capture && stream->capture != event->capture) {
        stream->capture->is_spoiled = true;
        return capture_refuse(event->capture, cudaErrorStreamCaptureMerge);
    }
    stream->capture = event->capture;
    clock_join(&stream->captured, &event->captured);
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event, unsigned flags) {
    API_CALL();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    TRY(check(event));
    if (flags > 1) return call_fail_on_flags(flags);
    if (event->capture && event->capture->origin) return join_capture(stream, event);
    if (stream->capture && event->recorded_at && !flags)
        return capture_refuse(stream->capture, cudaErrorStreamCaptureIsolation);
    stream_wait_for(stream, &event->clock);
    ANNOUNCE(stream_waited);
    return cudaSuccess;
}

static cudaError_t check_not_captured(const Event *event) {
    if (!event->capture) return cudaSuccess;
    return call_fail(event->capture->origin ? cudaErrorCapturedEvent : cudaErrorInvalidValue,
                     "An event that is recorded in a capture only orders the graph's work. Record "
                     "it around cudaGraphLaunch.");
}

static cudaError_t check_for_waiting(const Event *event) {
    TRY(check(event));
    if (event->capture && event->capture->origin)
        return capture_refuse(event->capture, cudaErrorCapturedEvent);
    TRY(check_not_captured(event));
    return capture_check_unsafe_call();
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    API_WAIT();
    TRY(check_for_waiting(event));
    streams_host_waits(&event->clock, false);
    return cudaSuccess;
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    API_WAIT();
    TRY(check_for_waiting(event));
    return streams_poll(&event->clock, &event->issued_at);
}

static cudaError_t check_holds_time(const Event *event) {
    TRY(check(event));
    TRY(check_not_captured(event));
    if (event->flags & cudaEventDisableTiming)
        return call_fail(cudaErrorInvalidResourceHandle,
                         "An event made with cudaEventDisableTiming holds no time.");
    return event->recorded_at ? cudaSuccess
                              : call_fail(cudaErrorInvalidResourceHandle,
                                          "An event holds no time until cudaEventRecord.");
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    API_WAIT();
    if (!milliseconds) return call_fail_on_null();
    TRY(check_holds_time(start));
    TRY(check_holds_time(stop));
    if (start->device != stop->device)
        return call_fail(cudaErrorInvalidResourceHandle,
                         "The events are of two devices, and each has a clock of its own.");
    const Event *unfinished = host_has_waited_for_all(&stop->clock) ? start : stop;
    ANNOUNCE(elapsed_time_read, host_has_waited_for_all(&unfinished->clock), unfinished->code);
    *milliseconds = (float)(stop->recorded_at - start->recorded_at) / 1e6f;
    if (estimate_elapsed_time) estimate_elapsed_time(&start->clock, &stop->clock, milliseconds);
    return cudaSuccess;
}
