// cudaMemcpy, cudaMemset and the symbol copies, refusing what the real runtime refuses.
#include <string.h>

#include "regions.h"
#include "runtime.h"

typedef enum Side { DEVICE_SIDE, EITHER_SIDE } Side;

static bool usable(const void *pointer, size_t bytes, Side side) {
    runtime_lock();
    const Region *region = regions_containing(pointer);
    const bool fits = region ? !region->freed && region_holds(region, pointer, bytes)
                             : pointer && side != DEVICE_SIDE;
    runtime_unlock();
    return fits;
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind) {
    if (kind > cudaMemcpyDefault) return runtime_fail(cudaErrorInvalidMemcpyDirection);
    if (bytes == 0) return cudaSuccess;
    const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    if (!usable(to, bytes, to_device ? DEVICE_SIDE : EITHER_SIDE) ||
        !usable(from, bytes, from_device ? DEVICE_SIDE : EITHER_SIDE))
        return runtime_fail(cudaErrorInvalidValue);
    memmove(to, from, bytes);
    return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    const cudaError_t status = runtime_check_stream(stream);
    return status != cudaSuccess ? status : cudaMemcpy(to, from, bytes, kind);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t row_bytes, size_t rows, enum cudaMemcpyKind kind) {
    if (row_bytes > to_pitch || row_bytes > from_pitch)
        return runtime_fail(cudaErrorInvalidPitchValue);
    cudaError_t status = cudaSuccess;
    for (size_t row = 0; row < rows && status == cudaSuccess; row++)
        status = cudaMemcpy((char *)to + row * to_pitch, (const char *)from + row * from_pitch,
                            row_bytes, kind);
    return status;
}

cudaError_t cudaMemset(void *to, int byte, size_t bytes) {
    if (bytes == 0) return cudaSuccess;
    if (!usable(to, bytes, DEVICE_SIDE)) return runtime_fail(cudaErrorInvalidValue);
    memset(to, byte, bytes);
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream) {
    const cudaError_t status = runtime_check_stream(stream);
    return status != cudaSuccess ? status : cudaMemset(to, byte, bytes);
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
    if (!bytes) return runtime_fail(cudaErrorInvalidValue);
    runtime_lock();
    const Region *region = regions_containing(symbol);
    const bool found = region && region->name && region->base == symbol;
    if (found) *bytes = region->bytes;
    runtime_unlock();
    return runtime_fail(found ? cudaSuccess : cudaErrorInvalidSymbol);
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
    if (!pointer) return runtime_fail(cudaErrorInvalidValue);
    size_t bytes;
    const cudaError_t status = cudaGetSymbolSize(&bytes, symbol);
    if (status == cudaSuccess) *pointer = (void *)symbol;
    return status;
}

static cudaError_t check_symbol_copy(const void *symbol, size_t bytes, size_t offset,
                                     enum cudaMemcpyKind kind, enum cudaMemcpyKind usual) {
    size_t size = 0;
    const cudaError_t status = cudaGetSymbolSize(&size, symbol);
    if (status != cudaSuccess) return status;
    if (offset > size || bytes > size - offset) return runtime_fail(cudaErrorInvalidValue);
    if (kind != usual && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
        return runtime_fail(cudaErrorInvalidMemcpyDirection);
    return cudaSuccess;
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               enum cudaMemcpyKind kind) {
    const cudaError_t status =
        check_symbol_copy(symbol, bytes, offset, kind, cudaMemcpyHostToDevice);
    return status != cudaSuccess ? status : cudaMemcpy((char *)symbol + offset, from, bytes, kind);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 enum cudaMemcpyKind kind) {
    const cudaError_t status =
        check_symbol_copy(symbol, bytes, offset, kind, cudaMemcpyDeviceToHost);
    return status != cudaSuccess ? status
                                 : cudaMemcpy(to, (const char *)symbol + offset, bytes, kind);
}
