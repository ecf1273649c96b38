// Graphs that are built, or changed, node by node.
#ifndef EMU_GRAPH_NODES_H
#define EMU_GRAPH_NODES_H

#include "../vector_types.h"
#include "calls.h"
#include "shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

#define EMU_NEW_NODE                                                                               \
    cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *earlier, size_t count
cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags);
cudaError_t cudaGraphAddEmptyNode(EMU_NEW_NODE);
cudaError_t cudaGraphAddKernelNode(EMU_NEW_NODE, const struct cudaKernelNodeParams *launch);
cudaError_t cudaGraphAddMemcpyNode(EMU_NEW_NODE, const struct cudaMemcpy3DParms *copy);
cudaError_t cudaGraphAddMemcpyNode1D(EMU_NEW_NODE, void *to, const void *from, size_t bytes,
                                     enum cudaMemcpyKind kind);
cudaError_t cudaGraphAddMemsetNode(EMU_NEW_NODE, const struct cudaMemsetParams *fill);
cudaError_t cudaGraphAddHostNode(EMU_NEW_NODE, const struct cudaHostNodeParams *function);
cudaError_t cudaGraphAddChildGraphNode(EMU_NEW_NODE, cudaGraph_t child);
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count);
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *launch);
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *launch);
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome);
cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream);

#ifdef __cplusplus
}

// CUDA 13's form.
extern "C++" inline __attribute__((always_inline)) cudaError_t
cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                         const cudaGraphEdgeData *, size_t count) {
    return cudaGraphAddDependencies(graph, from, to, count);
}
#endif

#endif
