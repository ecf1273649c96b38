// The calls that add a node to a graph, or change one.
//
// A node's work comes from capturing the call that would do that work in a stream. So it is
// checked as that call checks it.
#include <string.h>

#include "call.h"
#include "copies.h"
#include "device/memory/region_table.h"
#include "graphs.h"
#include "streams.h"

static Graph recorded;

static cudaStream_t recording_stream(void) {
    static cudaStream_t stream;
    if (!stream || !stream->mark) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    stream->device = current_device();
    stream->capture = &recorded;
    return stream;
}

// Ends the recording. If it went well, its work replaces the node's.
static cudaError_t keep_recording(cudaError_t error, Node *node) {
    streams_end_capture(&recorded);
    if (error) node = NULL;
    if (node) node_clear(node);
    for (size_t i = 0; node && i < recorded.nodes.count; i++)
        node_add_operation(node, recorded.nodes.items[i]->operations.items);
    graph_empty(&recorded);
    return error;
}

static cudaError_t check_nodes(const Graph *graph, const cudaGraphNode_t *nodes, size_t count) {
    TRY(graph_check(graph));
    for (size_t i = 0; i < count; i++)
        if (!nodes || !nodes[i] || nodes[i]->graph != graph)
            return call_fail(cudaErrorInvalidValue,
                             "Node %zu of those given is not one of this graph's.", i);
    return cudaSuccess;
}

static cudaError_t add_recording(EMU_NEW_NODE, cudaError_t error) {
    if (!error) error = node ? check_nodes(graph, earlier, count) : call_fail_on_null();
    if (error || !node) return keep_recording(error, NULL);
    Node *added = graph_add_node(graph);
    for (size_t i = 0; i < count; i++)
        *APPEND(added->earlier) = earlier[i]->number;
    graph->has_branches = true;
    return keep_recording(cudaSuccess, *node = added);
}

// ---- The kinds of work

static cudaError_t record_launch(const struct cudaKernelNodeParams *launch) {
    if (!launch) return call_fail_on_null();
    return cudaLaunchKernel(launch->func, launch->gridDim, launch->blockDim, launch->kernelParams,
                            launch->sharedMemBytes, recording_stream());
}

// Unlike cudaMemset's, this value may have 2 or 4 bytes.
static void run_fill(const Operation *operation, Stamp stamp) {
    (void)stamp;
    const Side to = operation->copy.to;
    const struct cudaExtent extent = operation->copy.extent;
    CopiedRow row = {.target = operand_prepare(&(Operand){NULL, USE_WRITE, to, extent}),
                     .bytes = extent.width};
    for (size_t i = 0; i < extent.height; i++) {
        row.to = row_at(to, extent, i);
        for (size_t at = 0; at < extent.width; at += to.element.bytes)
            memcpy(row.to + at, &operation->copy.byte, to.element.bytes);
        ANNOUNCE(row_copied, &row);
    }
}

static cudaError_t record_fill(const struct cudaMemsetParams *fill) {
    if (!fill) return call_fail_on_null();
    const unsigned size = fill->elementSize;
    const Side to = {fill->dst,
                     fill->height > 1 ? fill->pitch : fill->width * size,
                     0,
                     {.bytes = size, .alignment = size}};
    const struct cudaExtent extent = {fill->width * size, fill->height, 1};
    const Region *region = regions_containing(fill->dst);
    if ((size != 1 && size != 2 && size != 4) || !fill->width || !fill->height ||
        to.pitch < extent.width || !region ||
        !region_holds(region, to.start, copy_span(to, extent)))
        return call_fail(
            cudaErrorInvalidValue,
            "An element has 1, 2 or 4 bytes. The width counts elements, the height is at "
            "least 1, and all must lie in one allocation.");
    return stream_submit(recording_stream(),
                         &(Operation){run_fill,
                                      {"", call_name(), call_place(), {0}},
                                      .copy = {to, {0}, extent, (int)fill->value}},
                         HOST_GOES_ON);
}

#define ADDS_NODE(name, recording, ...)                                                            \
    cudaError_t cudaGraphAdd##name(EMU_NEW_NODE, __VA_ARGS__) {                                    \
        API_CALL();                                                                                \
        return add_recording(node, graph, earlier, count, recording);                              \
    }
ADDS_NODE(KernelNode, record_launch(launch), const struct cudaKernelNodeParams *launch)
ADDS_NODE(MemsetNode, record_fill(fill), const struct cudaMemsetParams *fill)
ADDS_NODE(MemcpyNode, cudaMemcpy3DAsync(copy, recording_stream()),
          const struct cudaMemcpy3DParms *copy)
ADDS_NODE(MemcpyNode1D, cudaMemcpyAsync(to, from, bytes, kind, recording_stream()), void *to,
          const void *from, size_t bytes, enum cudaMemcpyKind kind)
ADDS_NODE(HostNode,
          function ? cudaLaunchHostFunc(recording_stream(), function->fn, function->userData)
                   : call_fail_on_null(),
          const struct cudaHostNodeParams *function)
ADDS_NODE(ChildGraphNode, graph_check(child) ?: graph_submit(child, recording_stream()),
          cudaGraph_t child)

cudaError_t cudaGraphAddEmptyNode(EMU_NEW_NODE) {
    API_CALL();
    return add_recording(node, graph, earlier, count, cudaSuccess);
}

// ---- Changes

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count) {
    API_CALL();
    TRY(check_nodes(graph, from, count));
    TRY(check_nodes(graph, to, count));
    for (size_t i = 0; i < count; i++)
        *APPEND(to[i]->earlier) = from[i]->number;
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *launch) {
    API_CALL();
    if (!node || node->operations.count != 1 || !node->operations.items->is_launch)
        return call_fail(cudaErrorInvalidValue, "That is not a kernel's node.");
    return keep_recording(record_launch(launch), node);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *launch) {
    API_CALL();
    const Graph *copy = (const Graph *)executable;
    TRY(graph_check(copy));
    return cudaGraphKernelNodeSetParams(
        node && node->number < copy->nodes.count ? copy->nodes.items[node->number] : NULL, launch);
}
