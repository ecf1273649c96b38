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
    };
} Operation;

#endif
