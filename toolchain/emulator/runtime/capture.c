#include "capture.h"

#include "call.h"

static unsigned under_way;

Graph *capture_begin(const struct CUstream_st *origin) {
    Graph *graph = zeroed_for_good(sizeof *graph);
    *graph = (Graph){.holders = 1, .origin = origin};
    under_way++;
    return graph;
}

void capture_end(Graph *graph) {
    graph->origin = NULL;
    under_way--;
}

bool capture_is_under_way(void) {
    return under_way > 0;
}

cudaError_t capture_refuse(Graph *graph, cudaError_t error) {
    graph->is_spoiled = true;
    return call_fail(error, "A stream is being captured. Until cudaStreamEndCapture, only queue "
                            "work in that stream, and do not wait or allocate.");
}

cudaError_t capture_add(Graph *graph, const Operation *operation) {
    if (graph->is_spoiled) return capture_refuse(graph, cudaErrorStreamCaptureInvalidated);
    Operation *kept = APPEND(graph->operations);
    *kept = *operation;
    operation_keep_arguments(kept);
    return cudaSuccess;
}
