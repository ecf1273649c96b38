// Stream capture: work that is issued to a capturing stream goes into a graph, and does not run.
#ifndef EMU_CAPTURE_H
#define EMU_CAPTURE_H

#include <pthread.h>

#include "device/memory/region.h"
#include "operation.h"

// A node has one operation, or none, or all those of a child graph.
typedef struct CUgraphNode_st {
    struct CUgraph_st *graph;
    size_t number; // in its graph, and in each copy of that
    ARRAY_OF(Operation) operations;
    ARRAY_OF(size_t) earlier; // the nodes that it waits for
    cudaStream_t stream;      // its own, for the checks
} Node;

// An executable graph is a copy. The record itself is never freed, because an event may still point
// at it.
typedef struct CUgraph_st {
    unsigned holders;
    const struct CUstream_st *origin; // while it is being captured
    enum cudaStreamCaptureMode mode;
    pthread_t thread;
    const void *began_at;
    Clock all_work; // which the first stream must have waited for, by the end
    bool is_spoiled, frees_on_launch;
    ARRAY_OF(Node *) nodes;
    bool has_branches;         // that the checks can follow. A capture keeps only one order
    struct CUgraph_st *source; // of a copy: the graph that owns its allocations
} Graph;

Node *graph_add_node(Graph *graph);
void node_add_operation(Node *node, const Operation *operation);
void node_clear(Node *node);

Graph *capture_begin(const struct CUstream_st *origin, enum cudaStreamCaptureMode mode);
void capture_end(Graph *graph);
bool capture_is_under_way(void); // in any stream
cudaError_t capture_add(Graph *graph, const Operation *operation);

// Fails the call with this error, and spoils the capture.
cudaError_t capture_refuse(Graph *graph, cudaError_t error);

// For a call that allocates, frees or waits. Only a relaxed capture allows those.
cudaError_t capture_check_unsafe_call(void);

// One that the calling thread has begun and not ended, or null.
const Graph *capture_of_this_thread(void);

// What cudaMallocAsync has given a graph. Its address stays the same from launch to launch.
typedef struct GraphMemory {
    Region *region;
    const Graph *graph; // null once that is destroyed
    bool is_freed_by_graph, is_allocated;
} GraphMemory;
typedef ARRAY_OF(GraphMemory) GraphMemories;
extern GraphMemories graph_memories;

GraphMemory *capture_memory_at(const void *pointer);
void capture_reset(void);

#endif
