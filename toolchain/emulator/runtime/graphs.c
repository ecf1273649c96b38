// The calls that capture, copy, launch and destroy whole graphs.
#include "graphs.h"

#include <stdlib.h>

#include "allocation.h"
#include "call.h"
#include "streams.h"

// Past this, the nodes count as ordered: each stream makes every vector clock longer.
enum { MOST_CHECKED_NODES = 64 };

cudaError_t graph_check(const Graph *graph) {
    if (graph && graph->holders) return cudaSuccess;
    return call_fail(cudaErrorInvalidValue, "That graph was never made, or has been destroyed.");
}

void graph_empty(Graph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        Node *node = graph->nodes.items[i];
        node_clear(node);
        if (node->stream && node->stream->mark) cudaStreamDestroy(node->stream);
        free(node->operations.items);
        free(node->earlier.items);
        free(node);
    }
    free(graph->nodes.items);
    graph->nodes = (__typeof__(graph->nodes)){0};
}

static cudaError_t let_go(Graph *graph) {
    TRY(graph_check(graph));
    if (--graph->holders > 0) return cudaSuccess;
    graph_empty(graph);
    free(graph->all_work.items);
    if (graph->source) let_go(graph->source);
    FOR_EACH (memory, graph_memories) {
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
    if (stream->is_legacy)
        return call_fail(cudaErrorStreamCaptureUnsupported,
                         "The default stream cannot be captured. Create one.");
    if (stream->capture)
        return call_fail(cudaErrorIllegalState, "That stream is being captured already.");
    stream->capture = capture_begin(stream, mode);
    return cudaSuccess;
}

// The program may read the error and still not know its cause.
static cudaError_t refuse_unjoined(void) {
    const char *fix = "Record an event after its last work, and have this stream wait for that.";
    if (is_observed() &&
        finding_begin(NOTE, "a capture ends with a stream unjoined", call_place())) {
        finding_say(
            "Another stream joined the capture, and never came back, so there is no graph.");
        finding_end(fix);
        call_mark_error_explained();
    }
    return call_fail(cudaErrorStreamCaptureUnjoined,
                     "Another stream joined the capture, and never came back. %s", fix);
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
    if (is_unjoined) return refuse_unjoined();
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

static void copy_nodes(Graph *copy, Graph *graph) {
    copy->source = graph->source ?: graph;
    copy->source->holders++;
    copy->has_branches = graph->has_branches;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *original = graph->nodes.items[i];
        Node *node = graph_add_node(copy);
        FOR_EACH (operation, original->operations)
            node_add_operation(node, operation);
        for (size_t j = 0; j < original->earlier.count; j++)
            *APPEND(node->earlier) = original->earlier.items[j];
    }
}

static bool is_ready(const Node *node, const bool *is_placed) {
    for (size_t i = 0; i < node->earlier.count; i++)
        if (!is_placed[node->earlier.items[i]]) return false;
    return !is_placed[node->number];
}

// Calls `visit`, if it is not null, for each node after those that it waits for.
static cudaError_t visit_in_order(const Graph *graph,
                                  cudaError_t (*visit)(Node *node, cudaStream_t stream),
                                  cudaStream_t stream) {
    bool *is_placed = zeroed(graph->nodes.count, sizeof *is_placed);
    cudaError_t error = cudaSuccess;
    for (size_t placed = 0; placed < graph->nodes.count && !error;) {
        const size_t before = placed;
        for (size_t i = 0; i < graph->nodes.count && !error; i++) {
            if (!is_ready(graph->nodes.items[i], is_placed)) continue;
            is_placed[i] = true;
            placed++;
            if (visit) error = visit(graph->nodes.items[i], stream);
        }
        if (placed == before)
            error = call_fail(cudaErrorInvalidValue,
                              "The graph's nodes wait for each other in a circle.");
    }
    free(is_placed);
    return error;
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
    API_CALL();
    TRY(graph_check(graph));
    TRY(cudaGraphCreate(clone, 0));
    copy_nodes(*clone, graph);
    return cudaSuccess;
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
    API_CALL();
    if (!graph) return call_fail_on_null();
    if (flags) return call_fail_on_flags(flags);
    *graph = zeroed_for_good(sizeof **graph);
    (*graph)->holders = 1;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long flags) {
    API_CALL();
    TRY(graph_check(graph));
    TRY(visit_in_order(graph, NULL, NULL));
    TRY(cudaGraphClone((cudaGraph_t *)executable, graph));
    ((Graph *)*executable)->frees_on_launch = flags & 1; // cudaGraphInstantiateFlagAutoFreeOnLaunch
    return cudaSuccess;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome) {
    API_CALL();
    Graph *copy = (Graph *)executable;
    TRY(graph_check(copy));
    TRY(graph_check(graph));
    if (!outcome) return call_fail_on_null();
    bool is_alike = copy->nodes.count == graph->nodes.count;
    for (size_t i = 0; is_alike && i < graph->nodes.count; i++)
        is_alike = copy->nodes.items[i]->earlier.count == graph->nodes.items[i]->earlier.count;
    *outcome = (cudaGraphExecUpdateResultInfo){
        .result = is_alike ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorTopologyChanged};
    if (!is_alike)
        return call_fail(cudaErrorGraphExecUpdateFailure,
                         "The two graphs differ in shape. Instantiate the new one.");
    Graph *old_source = copy->source;
    graph_empty(copy);
    copy_nodes(copy, graph);
    return let_go(old_source);
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
    API_CALL();
    TRY(graph_check((const Graph *)executable));
    return stream_check(stream);
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    API_CALL();
    if (!count) return call_fail_on_null();
    TRY(graph_check(graph));
    for (size_t i = 0; nodes && i < *count; i++)
        nodes[i] = i < graph->nodes.count ? graph->nodes.items[i] : NULL;
    *count = nodes ? LESSER(*count, graph->nodes.count) : graph->nodes.count;
    return cudaSuccess;
}

// ---- Launching

static cudaError_t submit_node(Node *node, cudaStream_t stream) {
    FOR_EACH (next, node->operations)
        TRY(stream_submit(stream, next, stream_calls_host(next) ? HOST_CALLED : HOST_GOES_ON));
    return cudaSuccess;
}

// A stream for each node shows the checks which of them nothing orders.
static cudaError_t submit_node_apart(Node *node, cudaStream_t launched_in) {
    if (!node->stream || !node->stream->mark)
        TRY(cudaStreamCreateWithFlags(&node->stream, cudaStreamNonBlocking));
    stream_wait_for(node->stream, &launched_in->clock);
    for (size_t i = 0; i < node->earlier.count; i++)
        stream_wait_for(node->stream,
                        &node->graph->nodes.items[node->earlier.items[i]]->stream->clock);
    return submit_node(node, node->stream);
}

cudaError_t graph_submit(const Graph *graph, cudaStream_t handle) {
    Stream *stream;
    TRY(stream_find(handle, &stream));
    if (!graph->has_branches || graph->nodes.count > MOST_CHECKED_NODES || stream->capture ||
        !is_observed())
        return visit_in_order(graph, submit_node, handle);
    stream_catch_up(stream);
    TRY(visit_in_order(graph, submit_node_apart, stream));
    FOR_EACH (node, graph->nodes)
        stream_wait_for(stream, &(*node)->stream->clock);
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
    API_CALL();
    const Graph *graph = (const Graph *)executable;
    TRY(graph_check(graph));
    ANNOUNCE(graph_launching, __builtin_dwarf_cfa());
    FOR_EACH (memory, graph_memories) {
        if (memory->graph != graph->source) continue;
        if (memory->is_allocated && !graph->frees_on_launch)
            return call_fail(cudaErrorInvalidValue,
                             "What its last launch allocated has not been freed. Call "
                             "cudaFreeAsync, in the capture or between launches.");
        memory->is_allocated = !memory->is_freed_by_graph;
    }
    return graph_submit(graph, stream);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
    API_CALL();
    return let_go((Graph *)executable);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    API_CALL();
    return let_go(graph);
}
