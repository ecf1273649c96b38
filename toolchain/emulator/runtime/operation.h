// A piece of work for a stream. It is a value, so that a graph can keep it and run it again.
#ifndef EMU_OPERATION_H
#define EMU_OPERATION_H

#include "check/pending.h"

// Rows of bytes, in slices.
typedef struct Side {
    char *start;
    size_t pitch, slice_pitch;
    EmuType element;
} Side;

// Memory that a library's call uses. USE_UPDATE means that it reads and then writes.
typedef struct Operand {
    const char *name; // null if there is none
    Use use;
    Side side;
    struct cudaExtent extent;
} Operand;

typedef struct LibraryWork {
    void (*compute)(const void *arguments);
    Operand operands[5];
    uint64_t arguments[16];
} LibraryWork;

typedef struct Operation {
    void (*run)(const struct Operation *operation, Stamp stamp);
    Work work; // its stamp is set when it runs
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

#endif
