// The calls that take a __device__ or __constant__ variable by its name.
#include "call.h"
#include "copies.h"
#include "device/memory/region_table.h"

static cudaError_t find_symbol(const void *symbol, Region **found) {
    Region *region = *found = regions_containing(symbol);
    if (region && region->name && region->kind != EMU_SHARED && region->base == symbol)
        return cudaSuccess;
    return call_fail(
        cudaErrorInvalidSymbol,
        "Pass the __constant__ or __device__ variable itself: not &variable, not its "
        "name in quotes, and not a pointer to it. For a later element, give an offset.");
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
    API_CALL();
    Region *region;
    if (!bytes) return call_fail_on_null();
    TRY(find_symbol(symbol, &region));
    *bytes = region->bytes;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
    API_CALL();
    Region *region;
    if (!pointer) return call_fail_on_null();
    TRY(find_symbol(symbol, &region));
    region->address_given = true;
    *pointer = region->base;
    return cudaSuccess;
}

cudaError_t emu_copy_symbol(bool to_symbol, const void *symbol, const EmuBuffer *other,
                            size_t bytes, size_t offset, enum cudaMemcpyKind kind,
                            const cudaStream_t *stream) {
    API_ENTER(to_symbol ? "cudaMemcpyToSymbol" : "cudaMemcpyFromSymbol", true);
    Region *region;
    if (bytes == 0) return cudaSuccess; // whatever the other arguments are
    TRY(find_symbol(symbol, &region));
    if (offset > region->bytes || bytes > region->bytes - offset)
        return call_fail(cudaErrorInvalidValue,
                         "Its size is too large: %zu bytes, from byte %zu of %s.", bytes, offset,
                         region_text(region).text);
    if (kind != (to_symbol ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost) &&
        kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
        return call_fail(cudaErrorInvalidMemcpyDirection,
                         "Its direction is wrong. Leave it out: the fourth argument is an offset.");
    const Side own = {region->base + offset, bytes, 0, {0}}, far = {other->pointer, bytes, 0, {0}};
    return copy_submit((CopyRequest){to_symbol ? own : far,
                                     to_symbol ? far : own,
                                     other->room,
                                     other->room,
                                     {bytes, 1, 1},
                                     kind,
                                     stream,
                                     region});
}

#define SYMBOL_COPY(to_symbol, other, stream)                                                      \
    API_CALL();                                                                                    \
    return emu_copy_symbol(to_symbol, symbol, &(EmuBuffer){(void *)(other), SIZE_MAX, {0}}, bytes, \
                           offset, kind, stream)

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               enum cudaMemcpyKind kind) {
    SYMBOL_COPY(true, from, NULL);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 enum cudaMemcpyKind kind) {
    SYMBOL_COPY(false, to, NULL);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream) {
    SYMBOL_COPY(true, from, &stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    SYMBOL_COPY(false, to, &stream);
}
