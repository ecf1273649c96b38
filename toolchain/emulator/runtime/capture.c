#include "capture.h"

#include "call.h"

static ARRAY_OF(Graph *) under_way;
GraphMemories graph_memories;

Graph *capture_begin(const struct CUstream_st *origin, enum cudaStreamCaptureMode mode) {
    Graph *graph = zeroed_for_good(sizeof *graph);
    *graph = (Graph){.holders = 1,
                     .origin = origin,
                     .mode = mode,
                     .thread = pthread_self(),
                     .began_at = call_place().code};
    return *APPEND(under_way) = graph;
}

void capture_end(Graph *graph) {
    graph->origin = NULL;
    for (size_t i = 0; i < under_way.count; i++)
        if (under_way.items[i] == graph) under_way.items[i] = under_way.items[--under_way.count];
}

bool capture_is_under_way(void) {
    return under_way.count > 0;
}

const Graph *capture_of_this_thread(void) {
    for (size_t i = 0; i < under_way.count; i++)
        if (pthread_equal(under_way.items[i]->thread, pthread_self())) return under_way.items[i];
    return NULL;
}

cudaError_t capture_check_unsafe_call(void) {
    for (size_t i = 0; i < under_way.count; i++) {
        Graph *graph = under_way.items[i];
        if (graph->mode == cudaStreamCaptureModeGlobal ||
            (graph->mode == cudaStreamCaptureModeThreadLocal &&
             pthread_equal(graph->thread, pthread_self())))
            return capture_refuse(graph, cudaErrorStreamCaptureUnsupported);
    }
    return cudaSuccess;
}

GraphMemory *capture_memory_at(const void *pointer) {
    FOR_EACH (memory, graph_memories)
        if (memory->graph && memory->region->base == pointer) return memory;
    return NULL;
}

void capture_reset(void) {
    under_way.count = graph_memories.count = 0;
}

cudaError_t capture_refuse(Graph *graph, cudaError_t error) {
    const bool is_first = !graph->is_spoiled;
    graph->is_spoiled = true;
    const char *cause =
        error == cudaErrorStreamCaptureImplicit ? "The default stream would wait for a stream that "
                                                  "is being captured. Give this work that stream."
        : error == cudaErrorStreamCaptureIsolation || error == cudaErrorStreamCaptureMerge
            ? "A stream that is being captured may wait only for events of the same capture."
            : "A stream is being captured. Until cudaStreamEndCapture, only queue work in that "
              "stream, and do not wait or allocate, except with cudaMallocAsync.";
    // The program may read the error and still not know why its capture ends badly.
    if (is_first && is_observed() &&
        finding_begin(NOTE, "this call spoils a capture", call_place())) {
        finding_say("%s is not allowed during the capture that began at %s.", call_name(),
                    place_text(at_code(graph->began_at)).text);
        finding_end(cause);
    }
    return call_fail(error, "%s", cause);
}

Node *graph_add_node(Graph *graph) {
    Node *node = zeroed(1, sizeof *node);
    *node = (Node){.graph = graph, .number = graph->nodes.count};
    return *APPEND(graph->nodes) = node;
}

void node_add_operation(Node *node, const Operation *operation) {
    Operation *kept = APPEND(node->operations);
    *kept = *operation;
    operation_keep_arguments(kept);
}

void node_clear(Node *node) {
    while (node->operations.count > 0)
        operation_drop_arguments(&node->operations.items[--node->operations.count]);
}

cudaError_t capture_add(Graph *graph, const Operation *operation) {
    if (graph->is_spoiled) return capture_refuse(graph, cudaErrorStreamCaptureInvalidated);
    Node *node = graph_add_node(graph);
    if (node->number > 0) *APPEND(node->earlier) = node->number - 1;
    node_add_operation(node, operation);
    return cudaSuccess;
}
