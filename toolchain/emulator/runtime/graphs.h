// Graphs made by capturing a stream. A launch replays the work in the order that it was issued.
#ifndef EMU_GRAPHS_H
#define EMU_GRAPHS_H

#include "operation.h"

extern unsigned graphs_capturing;

cudaError_t graph_add(cudaGraph_t graph, const Operation *operation);
bool graph_is_capturing(cudaGraph_t graph);

// Fails the call, and spoils the capture.
cudaError_t graph_refuse(cudaGraph_t graph, cudaError_t error);

#endif
