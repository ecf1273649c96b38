// Graphs that are built, or changed, node by node.
#ifndef EMU_GRAPH_NODES_H
#define EMU_GRAPH_NODES_H

#include "../vector_types.h"
#include "calls.h"
#include "shapes.h"

typedef struct cudaKernelNodeParams {
    void *func;
    dim3 gridDim, blockDim;
    unsigned sharedMemBytes;
    void **kernelParams, **extra;
} cudaKernelNodeParams;

typedef struct cudaMemsetParams {
    void *dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height;
} cudaMemsetParams;

typedef struct cudaHostNodeParams {
    cudaHostFn_t fn;
    void *userData;
} cudaHostNodeParams;

enum cudaGraphExecUpdateResult {
    cudaGraphExecUpdateSuccess,
    cudaGraphExecUpdateError,
    cudaGraphExecUpdateErrorTopologyChanged
};
typedef struct cudaGraphExecUpdateResultInfo_st {
    enum cudaGraphExecUpdateResult result;
    cudaGraphNode_t errorNode, errorFromNode;
} cudaGraphExecUpdateResultInfo;

typedef struct cudaGraphEdgeData_st cudaGraphEdgeData;

#ifdef __cplusplus
extern "C" {
#endif

#define EMU_NEW_NODE                                                                               \
    cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *earlier, size_t count
cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags);
cudaError_t cudaGraphAddEmptyNode(EMU_NEW_NODE);
cudaError_t cudaGraphAddKernelNode(EMU_NEW_NODE, const cudaKernelNodeParams *launch);
cudaError_t cudaGraphAddMemcpyNode(EMU_NEW_NODE, const struct cudaMemcpy3DParms *copy);
cudaError_t cudaGraphAddMemcpyNode1D(EMU_NEW_NODE, void *to, const void *from, size_t bytes,
                                     enum cudaMemcpyKind kind);
cudaError_t cudaGraphAddMemsetNode(EMU_NEW_NODE, const cudaMemsetParams *fill);
cudaError_t cudaGraphAddHostNode(EMU_NEW_NODE, const cudaHostNodeParams *function);
cudaError_t cudaGraphAddChildGraphNode(EMU_NEW_NODE, cudaGraph_t child);
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count);
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams *launch);
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams *launch);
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
