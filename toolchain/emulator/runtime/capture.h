// Stream capture: work that is issued to a capturing stream goes into a graph, and does not run.
#ifndef EMU_CAPTURE_H
#define EMU_CAPTURE_H

#include "operation.h"

// A graph never changes once captured, so its executable form is the same record. The record
// itself is never freed, because an event may still point at it.
typedef struct CUgraph_st {
    unsigned holders;
    const struct CUstream_st *origin; // while it is being captured
    bool is_spoiled;
    ARRAY_OF(Operation) operations;
} Graph;

Graph *capture_begin(const struct CUstream_st *origin);
void capture_end(Graph *graph);
bool capture_is_under_way(void); // in any stream
cudaError_t capture_add(Graph *graph, const Operation *operation);

// Fails the call with this error, and spoils the capture.
cudaError_t capture_refuse(Graph *graph, cudaError_t error);

#endif
