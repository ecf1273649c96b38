#include "copies.h"

#include <string.h>

#include "call.h"
#include "device/memory/protection.h"
#include "device/memory/region_table.h"
#include "events/services.h"
#include "streams.h"

size_t copy_span(Side side, struct cudaExtent extent) {
    size_t slices, rows, total;
    if (__builtin_mul_overflow(extent.depth - 1, side.slice_pitch, &slices) ||
        __builtin_mul_overflow(extent.height - 1, side.pitch, &rows) ||
        __builtin_add_overflow(slices, rows, &total) ||
        __builtin_add_overflow(total, extent.width, &total))
        return SIZE_MAX;
    return total;
}

// ---- Running

Region *operand_prepare(const Operand *operand) {
    const char *start = operand->side.start;
    Region *region = is_observed() && start ? regions_containing(start) : NULL;
    if (!region) return NULL;
    protection_open_at(start);
    ANNOUNCE(operand_used, region, operand);
    return region;
}

static void run_copy(const Operation *operation, Stamp stamp) {
    (void)stamp;
    const struct cudaExtent extent = operation->copy.extent;
    const Side to = operation->copy.to, from = operation->copy.from;
    CopiedRow row = {.bytes = extent.width,
                     .element = from.element.bytes ? from.element : to.element};
    row.source = operand_prepare(&(Operand){NULL, USE_READ, from, extent});
    row.target = operand_prepare(&(Operand){NULL, USE_WRITE, to, extent});
    for (size_t i = 0; i < extent.height * extent.depth; i++) {
        row.to = row_at(to, extent, i);
        row.from = from.start ? row_at(from, extent, i) : NULL;
        if (row.from)
            memmove(row.to, row.from, row.bytes);
        else
            memset(row.to, operation->copy.byte, row.bytes);
        ANNOUNCE(row_copied, &row);
    }
}

// ---- Validating

bool copy_names_bare_variable(const CopyRequest *request, const Region *region) {
    return region && region != request->symbol && is_device_variable(region) &&
           !region->address_given;
}

void copy_shorten(CopyRequest *request, size_t bytes) {
    request->extent = (struct cudaExtent){LESSER(bytes, request->extent.width), 1, 1};
}

static ARRAY_OF(const void *) arrays;

void copy_note_array(cudaArray_const_t array) {
    *APPEND(arrays) = array;
}

static bool is_array(const void *pointer) {
    for (size_t i = 0; i < arrays.count; i++)
        if (arrays.items[i] == pointer) return true;
    return false;
}

// `name` is "source" or "destination".
static cudaError_t check_side(const CopyRequest *request, Side side, bool on_device,
                              const char *name, const char *hint) {
    const Region *region = regions_containing(side.start);
    const size_t bytes = copy_span(side, request->extent);
    if (!side.start)
        return call_fail(cudaErrorInvalidValue, "Its %s is a null pointer. Allocate it first.",
                         name);
    if (!region && is_array(side.start))
        return call_fail(cudaErrorInvalidValue,
                         "Its %s is a cudaArray_t, which is a handle and no pointer. Copy with "
                         "cudaMemcpy2DToArray or cudaMemcpy2DFromArray, or in three dimensions "
                         "with cudaMemcpy3D.",
                         name);
    if (on_device && copy_names_bare_variable(request, region))
        return call_fail(
            cudaErrorInvalidValue,
            "Its %s is %s, whose address the host does not have. Use cudaMemcpyToSymbol, "
            "cudaMemcpyFromSymbol or cudaGetSymbolAddress.",
            name, region_text(region).text);
    if (region && region->kind == EMU_HEAP)
        return call_fail(cudaErrorInvalidValue,
                         "Its %s is from malloc in a kernel, which only kernels can use.", name);
    if (region && !region_holds(region, side.start, bytes))
        return call_fail(cudaErrorInvalidValue,
                         "Its size is too large: %zu bytes, from byte %td of its %s, %s.", bytes,
                         side.start - region->base, name, region_text(region).text);
    if (!region && arena_holds(side.start))
        return call_fail(cudaErrorInvalidValue,
                         "Its %s has been freed, or is past the end of an allocation.", name);
    if (!region && on_device)
        return call_fail(cudaErrorInvalidValue, "Its %s is not in the device's memory. %s", name,
                         hint);
    return cudaSuccess;
}

static bool is_device_only(const void *pointer) {
    const Region *region = regions_containing(pointer);
    return region && !is_host_visible(region->kind);
}

static bool is_on_device(const void *pointer) {
    const Region *region = regions_containing(pointer);
    return region && region->kind != EMU_PINNED && region->kind != EMU_REGISTERED;
}

// A GPU cannot reach pageable memory, so the host has to take part in such a copy, and waits.
static Waiting waiting_for(const CopyRequest *request) {
    const bool is_within_host =
        !is_on_device(request->to.start) && !is_on_device(request->from.start);
    if (is_within_host) return HOST_WAITS;
    if (request->stream) return regions_containing(request->to.start) ? HOST_GOES_ON : HOST_WAITS;
    return is_device_only(request->to.start) && is_device_only(request->from.start) ? HOST_GOES_ON
                                                                                    : HOST_WAITS;
}

static DeviceSet owner_of(Side side) {
    const Region *region = regions_containing(side.start);
    return region && region->kind == EMU_DEVICE ? 1u << region->device : 0;
}

// With no stream, a copy takes its turn on every device that it touches.
static cudaError_t submit_in_turn(const Operation *copy, const cudaStream_t *stream,
                                  Waiting waiting) {
    const DeviceSet own = 1u << current_device(),
                    devices = own | owner_of(copy->copy.to) | owner_of(copy->copy.from);
    if (stream || devices == own) return stream_submit(stream ? *stream : 0, copy, waiting);
    streams_meet(devices);
    TRY(stream_submit(0, copy, waiting));
    streams_meet(devices);
    return cudaSuccess;
}

cudaError_t copy_submit(CopyRequest request) {
    const struct cudaExtent extent = request.extent;
    const enum cudaMemcpyKind kind = request.kind;
    if (extent.width == 0 || extent.height == 0 || extent.depth == 0) return cudaSuccess;
    if (kind > cudaMemcpyDefault)
        return call_fail(cudaErrorInvalidMemcpyDirection,
                         "%d is no direction. The size comes before the direction.", kind);
    if (extent.width > request.to.pitch || extent.width > request.from.pitch)
        return call_fail(cudaErrorInvalidValue,
                         "A row of %zu bytes is wider than a pitch. Both count bytes.",
                         extent.width);
    const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    const char *hint =
        is_device_only(request.from.start)
            ? "Its source is, so the direction should be cudaMemcpyDeviceToHost, or the pointers "
              "swapped: the destination comes first."
        : is_device_only(request.to.start)
            ? "Its destination is, so the direction should be cudaMemcpyHostToDevice, or the "
              "pointers swapped: the destination comes first."
            : "Pass the pointer that cudaMalloc gave, with no &.";
    TRY(check_side(&request, request.to, to_device, "destination", hint));
    TRY(check_side(&request, request.from, from_device, "source", hint));
    ANNOUNCE(copy_requested, &request);
    if (fit_copy_to_host_buffers) fit_copy_to_host_buffers(&request);
    if (request.extent.width == 0) return cudaSuccess;
    const Operation copy = {run_copy,
                            {"", call_name(), call_place(), {0}},
                            .copy = {request.to, request.from, request.extent, 0}};
    return submit_in_turn(&copy, request.stream, waiting_for(&request));
}

static cudaError_t fill(Side to, int byte, struct cudaExtent extent, const cudaStream_t *stream) {
    if (extent.width == 0 || extent.height == 0 || extent.depth == 0) return cudaSuccess;
    if (extent.width > to.pitch)
        return call_fail(cudaErrorInvalidValue, "A row of %zu bytes is wider than the pitch.",
                         extent.width);
    TRY(check_side(&(CopyRequest){.extent = extent}, to, true, "destination",
                   "For the host's memory, use memset."));
    const Operation operation = {
        run_copy, {"", call_name(), call_place(), {0}}, .copy = {to, {0}, extent, byte}};
    return submit_in_turn(&operation, stream,
                          stream || is_device_only(to.start) ? HOST_GOES_ON : HOST_WAITS);
}

void emu_check_fill_value(double value, bool is_real) {
    ANNOUNCE(fill_value_given, value, is_real, CALLER);
}

// ---- The calls

static Side rows(const void *start, size_t pitch) {
    return (Side){.start = (char *)start, .pitch = pitch};
}

static Side box(struct cudaPitchedPtr pitched, struct cudaPos at) {
    const size_t slice = pitched.pitch * pitched.ysize;
    return (Side){pitched.ptr ? (char *)pitched.ptr + at.z * slice + at.y * pitched.pitch + at.x
                              : NULL,
                  pitched.pitch,
                  slice,
                  {0}};
}

static cudaError_t copy_rows(Side to, Side from, struct cudaExtent extent, enum cudaMemcpyKind kind,
                             const cudaStream_t *stream) {
    return copy_submit((CopyRequest){to, from, SIZE_MAX, SIZE_MAX, extent, kind, stream, NULL});
}

cudaError_t emu_copy(const EmuBuffer *to, const EmuBuffer *from, size_t bytes,
                     enum cudaMemcpyKind kind, const cudaStream_t *stream) {
    API_ENTER(stream ? "cudaMemcpyAsync" : "cudaMemcpy", true);
    return copy_submit((CopyRequest){{to->pointer, bytes, 0, to->element},
                                     {from->pointer, bytes, 0, from->element},
                                     to->room,
                                     from->room,
                                     {bytes, 1, 1},
                                     kind,
                                     stream,
                                     NULL});
}

static cudaError_t check_peer(const void *pointer, int device) {
    const Region *region = regions_containing(pointer);
    if (region && is_device_variable(region) && device != current_device())
        call_lacks("a variable's address on another device");
    return device_check(device);
}

// Each comes as a call that waits, and as one for a stream.
#define UNWRAP(...) __VA_ARGS__
#define WITH_ASYNC(name, parameters, work)                                                         \
    cudaError_t name(UNWRAP parameters) {                                                          \
        API_CALL();                                                                                \
        const cudaStream_t *const stream = NULL;                                                   \
        return work;                                                                               \
    }                                                                                              \
    cudaError_t name##Async(UNWRAP parameters, cudaStream_t queue) {                               \
        API_CALL();                                                                                \
        const cudaStream_t *const stream = &queue;                                                 \
        return work;                                                                               \
    }

WITH_ASYNC(cudaMemcpy, (void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind),
           copy_rows(rows(to, bytes), rows(from, bytes), make_cudaExtent(bytes, 1, 1), kind,
                     stream))
WITH_ASYNC(cudaMemcpy2D,
           (void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
            size_t height, enum cudaMemcpyKind kind),
           copy_rows(rows(to, to_pitch), rows(from, from_pitch), make_cudaExtent(width, height, 1),
                     kind, stream))
WITH_ASYNC(cudaMemcpyPeer,
           (void *to, int to_device, const void *from, int from_device, size_t bytes),
           check_peer(to, to_device) ?: check_peer(from, from_device) ?: copy_rows(rows(to, bytes), rows(from, bytes), make_cudaExtent(bytes, 1, 1),
                           cudaMemcpyDeviceToDevice, stream))
WITH_ASYNC(cudaMemset, (void *to, int byte, size_t bytes),
           fill(rows(to, bytes), byte, make_cudaExtent(bytes, 1, 1), stream))
WITH_ASYNC(cudaMemset2D, (void *to, size_t pitch, int byte, size_t width, size_t height),
           fill(rows(to, pitch), byte, make_cudaExtent(width, height, 1), stream))
WITH_ASYNC(cudaMemset3D, (struct cudaPitchedPtr to, int byte, struct cudaExtent extent),
           fill(box(to, make_cudaPos(0, 0, 0)), byte, extent, stream))

// With an array on either side, the width and that side's x count elements, not bytes.
static cudaError_t copy_box(const struct cudaMemcpy3DParms *asked, const cudaStream_t *stream) {
    if (!asked) return call_fail_on_null();
    struct cudaMemcpy3DParms copy = *asked;
    size_t element_bytes = 1;
    if (copy.srcArray) {
        copy.srcPtr = copy.srcArray->memory;
        copy.srcPos.x *= element_bytes = copy.srcArray->element_bytes;
    }
    if (copy.dstArray) {
        copy.dstPtr = copy.dstArray->memory;
        copy.dstPos.x *= element_bytes = copy.dstArray->element_bytes;
    }
    copy.extent.width *= element_bytes;
    return copy_rows(box(copy.dstPtr, copy.dstPos), box(copy.srcPtr, copy.srcPos), copy.extent,
                     copy.kind, stream);
}

WITH_ASYNC(cudaMemcpy3D, (const struct cudaMemcpy3DParms *copy), copy_box(copy, stream))

static cudaError_t copy_box_to_peer(const struct cudaMemcpy3DPeerParms *copy,
                                    const cudaStream_t *stream) {
    if (!copy) return call_fail_on_null();
    TRY(check_peer(copy->dstPtr.ptr, copy->dstDevice)
            ?: check_peer(copy->srcPtr.ptr, copy->srcDevice));
    return copy_box(&(struct cudaMemcpy3DParms){copy->srcArray, copy->srcPos, copy->srcPtr,
                                                copy->dstArray, copy->dstPos, copy->dstPtr,
                                                copy->extent, cudaMemcpyDeviceToDevice},
                    stream);
}

WITH_ASYNC(cudaMemcpy3DPeer, (const struct cudaMemcpy3DPeerParms *copy),
           copy_box_to_peer(copy, stream))

static Side in_array(cudaArray_const_t array, size_t x_bytes, size_t y) {
    return array ? box(array->memory, make_cudaPos(x_bytes, y, 0)) : rows(NULL, SIZE_MAX);
}

WITH_ASYNC(cudaMemcpy2DToArray,
           (cudaArray_t to, size_t x_bytes, size_t y, const void *from, size_t pitch, size_t width,
            size_t height, enum cudaMemcpyKind kind),
           copy_rows(in_array(to, x_bytes, y), rows(from, pitch), make_cudaExtent(width, height, 1),
                     kind, stream))
WITH_ASYNC(cudaMemcpy2DFromArray,
           (void *to, size_t pitch, cudaArray_const_t from, size_t x_bytes, size_t y, size_t width,
            size_t height, enum cudaMemcpyKind kind),
           copy_rows(rows(to, pitch), in_array(from, x_bytes, y), make_cudaExtent(width, height, 1),
                     kind, stream))

// An array's rows lie end to end here, so these run on from one row to the next.
WITH_ASYNC(cudaMemcpyToArray,
           (cudaArray_t to, size_t x_bytes, size_t y, const void *from, size_t bytes,
            enum cudaMemcpyKind kind),
           copy_rows(rows(in_array(to, x_bytes, y).start, bytes), rows(from, bytes),
                     make_cudaExtent(bytes, 1, 1), kind, stream))
WITH_ASYNC(cudaMemcpyFromArray,
           (void *to, cudaArray_const_t from, size_t x_bytes, size_t y, size_t bytes,
            enum cudaMemcpyKind kind),
           copy_rows(rows(to, bytes), rows(in_array(from, x_bytes, y).start, bytes),
                     make_cudaExtent(bytes, 1, 1), kind, stream))
