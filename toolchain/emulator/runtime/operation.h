// A piece of work for a stream. It is a value, so that a graph can keep it and run it again.
#ifndef EMU_OPERATION_H
#define EMU_OPERATION_H

#include "events/access.h"
#include "events/finding.h"
#include "support/vector_clock.h"

// Rows of bytes, in slices.
typedef struct Side {
    char *start;
    size_t pitch, slice_pitch;
    EmuType element;
} Side;

// Memory that a copy or a library's call uses. USE_UPDATE means that it reads and then writes.
typedef struct Operand {
    const char *name; // in a library's call, such as "A". Null for a copy, or for an unused operand
    Use use;
    Side side;
    struct cudaExtent extent;
} Operand;

static inline char *row_at(Side side, struct cudaExtent extent, size_t row) {
    return side.start + row / extent.height * side.slice_pitch + row % extent.height * side.pitch;
}

// How messages name an operation: "kernel " and "add", or "" and "cudaMemcpy".
typedef struct Work {
    const char *kind, *name;
    Place place;
    Stamp stamp;
} Work;

typedef struct LibraryWork {
    void (*compute)(const void *arguments);
    Operand operands[7];
    uint64_t arguments[28];
} LibraryWork;

typedef struct Operation {
    void (*run)(const struct Operation *operation, Stamp stamp);
    Work work; // its stamp is set when it runs
    bool is_launch;
    bool is_recorded; // in a graph, and then it keeps the device that it was recorded on
    int device;
    union {
        struct {
            Side to, from; // a fill has no `from`
            struct cudaExtent extent;
            int byte;
        } copy;
        struct {
            struct Kernel *kernel;
            EmuLaunch launch;
            void *const *arguments;
            bool is_cooperative;
            dim3 cluster;
            bool may_start_early; // as a programmatic dependent launch
        } grid;
        struct {
            cudaHostFn_t function;
            cudaStreamCallback_t callback;
            cudaStream_t stream;
            void *data;
        } host;
        LibraryWork library;
    };
} Operation;

// A launch points at its caller's arguments. These give it copies of its own, and free them.
void operation_keep_arguments(Operation *operation);
void operation_drop_arguments(Operation *operation);

#endif
