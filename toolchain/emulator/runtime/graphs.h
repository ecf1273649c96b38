// What the calls for whole graphs share with those for their nodes.
#ifndef EMU_GRAPHS_H
#define EMU_GRAPHS_H

#include "capture.h"

cudaError_t graph_check(const Graph *graph);

cudaError_t graph_submit(const Graph *graph, cudaStream_t stream);

// Frees its nodes.
void graph_empty(Graph *graph);

#endif
