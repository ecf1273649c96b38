// Copies and fills, refusing what the real runtime refuses.
#ifndef EMU_COPIES_H
#define EMU_COPIES_H

#include "operation.h"

// With a null `stream`, the host waits as cudaMemcpy would. A side's `room` may be SIZE_MAX.
typedef struct CopyRequest {
    Side to, from;
    size_t to_room, from_room;
    struct cudaExtent extent;
    enum cudaMemcpyKind kind;
    const cudaStream_t *stream;
    const Region *symbol; // the variable that the call names, if it is a symbol call
} CopyRequest;

// Tells the checks that the running work uses these rows. Returns their region, if it is checked.
Region *copy_prepare(Side side, struct cudaExtent extent, Use use);

cudaError_t copy_submit(CopyRequest request);

#endif
