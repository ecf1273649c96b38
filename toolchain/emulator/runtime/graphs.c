// The calls for graphs. A launch of one repeats the captured work, in the order that it was issued.
#include <stdlib.h>

#include "allocation.h"
#include "call.h"
#include "capture.h"
#include "streams.h"

static cudaError_t check(const Graph *graph) {
    if (graph && graph->holders) return cudaSuccess;
    return call_fail(cudaErrorInvalidValue, "That graph was never made, or has been destroyed.");
}

static cudaError_t let_go(Graph *graph) {
    TRY(check(graph));
    if (--graph->holders > 0) return cudaSuccess;
    for (size_t i = 0; i < graph->operations.count; i++)
        operation_drop_arguments(&graph->operations.items[i]);
    free(graph->operations.items);
    free(graph->all_work.items);
    for (size_t i = 0; i < graph_memories.count; i++) {
        GraphMemory *memory = &graph_memories.items[i];
        if (memory->graph != graph) continue;
        memory->graph = NULL;
        if (!memory->is_allocated) allocation_release(memory->region);
    }
    *graph = (Graph){0};
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t handle, enum cudaStreamCaptureMode mode) {
    API_CALL();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    if (mode > cudaStreamCaptureModeRelaxed) return call_fail_on_flags(mode);
    if (stream->number == 0)
        return call_fail(cudaErrorStreamCaptureUnsupported,
                         "The default stream cannot be captured. Create one.");
    if (stream->capture)
        return call_fail(cudaErrorIllegalState, "That stream is being captured already.");
    stream->capture = capture_begin(stream, mode);
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t *made) {
    API_CALL();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    Graph *graph = stream->capture;
    if (!made) return call_fail_on_null();
    if (!graph || graph->origin != stream)
        return call_fail(graph ? cudaErrorStreamCaptureUnmatched : cudaErrorIllegalState,
                         "End a capture in the stream where it began.");
    const bool is_unjoined =
        !graph->is_spoiled && !clock_covers_all(&stream->captured, &graph->all_work);
    streams_end_capture(graph);
    capture_end(graph);
    *made = graph->is_spoiled || is_unjoined ? NULL : graph;
    if (*made) return cudaSuccess;
    let_go(graph);
    if (is_unjoined)
        return call_fail(cudaErrorStreamCaptureUnjoined,
                         "Another stream joined the capture, and never came back. Record an event "
                         "after its last work, and have this stream wait for that.");
    return call_fail(cudaErrorStreamCaptureInvalidated,
                     "An earlier call was not allowed during the capture.");
}

cudaError_t cudaStreamIsCapturing(cudaStream_t handle, enum cudaStreamCaptureStatus *status) {
    API_CALL();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    if (!status) return call_fail_on_null();
    *status = !stream->capture              ? cudaStreamCaptureStatusNone
              : stream->capture->is_spoiled ? cudaStreamCaptureStatusInvalidated
                                            : cudaStreamCaptureStatusActive;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long flags) {
    API_CALL();
    if (!executable) return call_fail_on_null();
    TRY(check(graph));
    graph->holders++;
    graph->frees_on_launch |= flags & 1; // cudaGraphInstantiateFlagAutoFreeOnLaunch
    *executable = (cudaGraphExec_t)graph;
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
    API_CALL();
    return cudaGraphInstantiate((cudaGraphExec_t *)clone, graph, 0);
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    API_CALL();
    if (!count) return call_fail_on_null();
    TRY(check(graph));
    for (size_t i = 0; nodes && i < *count; i++)
        nodes[i] =
            i < graph->operations.count ? (cudaGraphNode_t)&graph->operations.items[i] : NULL;
    *count = nodes ? LESSER(*count, graph->operations.count) : graph->operations.count;
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
    API_CALL();
    const Graph *graph = (const Graph *)executable;
    TRY(check(graph));
    for (size_t i = 0; i < graph_memories.count; i++) {
        GraphMemory *memory = &graph_memories.items[i];
        if (memory->graph != graph) continue;
        if (memory->is_allocated && !graph->frees_on_launch)
            return call_fail(cudaErrorInvalidValue,
                             "What its last launch allocated has not been freed. Call "
                             "cudaFreeAsync, in the capture or between launches.");
        memory->is_allocated = !memory->is_freed_by_graph;
    }
    for (const Operation *next = graph->operations.items;
         next < graph->operations.items + graph->operations.count; next++)
        TRY(stream_submit(stream, next, stream_calls_host(next) ? HOST_CALLED : HOST_GOES_ON));
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
    API_CALL();
    return let_go((Graph *)executable);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    API_CALL();
    return let_go(graph);
}
