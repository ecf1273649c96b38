// Copies and fills, refusing what the real runtime refuses.
#ifndef EMU_COPIES_H
#define EMU_COPIES_H

#include "device/memory/region.h"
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

// One row of a copy or a fill, which has just been made.
typedef struct CopiedRow {
    Region *target, *source; // null for the host's own memory, and in a --no-sanitize run
    char *to;
    const char *from; // null in a fill
    size_t bytes;
    EmuType element;
} CopiedRow;

cudaError_t copy_submit(CopyRequest request);

// So that a copy which takes this handle for a pointer is told why it fails.
void copy_note_array(cudaArray_const_t array);

// Opens and announces memory that the running work is about to use. Returns its region, or null.
Region *operand_prepare(const Operand *operand);

// The bytes from the start of the first row to the end of the last.
size_t copy_span(Side side, struct cudaExtent extent);

// Whether the region is a __device__ variable whose address the host took with &.
bool copy_names_bare_variable(const CopyRequest *request, const Region *region);

// See fit_copy_to_host_buffers.
void copy_shorten(CopyRequest *request, size_t bytes);

#endif
