// Questions about a pointer, and hints about managed memory. Here all memory is in one place.
#include "call.h"
#include "device/memory/region_table.h"
#include "streams.h"

static enum cudaMemoryType type_at(const void *pointer) {
    const Region *region = regions_containing(pointer);
    // &variable is only the address of the host's stand-in for it.
    if (!region || (is_device_variable(region) && !region->address_given))
        return cudaMemoryTypeUnregistered;
    if (region->kind == EMU_PINNED || region->kind == EMU_REGISTERED) return cudaMemoryTypeHost;
    return is_host_visible(region->kind) ? cudaMemoryTypeManaged : cudaMemoryTypeDevice;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes,
                                     const void *pointer) {
    API_CALL();
    if (!attributes) return call_fail_on_null();
    const enum cudaMemoryType type = type_at(pointer);
    *attributes = (struct cudaPointerAttributes){
        .type = type,
        .device = type == cudaMemoryTypeUnregistered ? cudaInvalidDeviceId
                                                     : regions_containing(pointer)->device,
        .devicePointer = type == cudaMemoryTypeUnregistered ? NULL : (void *)pointer,
        .hostPointer = type == cudaMemoryTypeDevice ? NULL : (void *)pointer,
    };
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned flags) {
    API_CALL();
    if (!on_device) return call_fail_on_null();
    if (flags) return call_fail_on_flags(flags);
    if (type_at(on_host) != cudaMemoryTypeHost)
        return call_fail(
            cudaErrorInvalidValue,
            "Only pinned memory can be mapped. Get it from cudaHostAlloc, or register it.");
    *on_device = on_host;
    return cudaSuccess;
}

static cudaError_t check_managed(const void *pointer, size_t bytes, int device) {
    if (type_at(pointer) != cudaMemoryTypeManaged ||
        !region_holds(regions_containing(pointer), pointer, bytes))
        return call_fail(cudaErrorInvalidValue,
                         "The range must lie within one allocation from cudaMallocManaged.");
    return device == cudaCpuDeviceId ? cudaSuccess : device_check(device);
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device,
                                 cudaStream_t stream) {
    API_CALL();
    TRY(stream_check(stream));
    return check_managed(pointer, bytes, device);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
                          int device) {
    API_CALL();
    if (advice < cudaMemAdviseSetReadMostly || advice > cudaMemAdviseUnsetAccessedBy)
        return call_fail_on_flags(advice);
    return check_managed(pointer, bytes, advice <= cudaMemAdviseUnsetReadMostly ? 0 : device);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes,
                                     unsigned flags) {
    API_CALL();
    TRY(stream_check(stream));
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost && flags != cudaMemAttachSingle)
        return call_fail_on_flags(flags);
    return check_managed(pointer, bytes, 0);
}
