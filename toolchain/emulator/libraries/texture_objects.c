// Makes and destroys arrays, texture objects and surface objects.
#include <limits.h>
#include <stdlib.h>

#include "device/memory/region_table.h"
#include "runtime/call.h"
#include "runtime/copies.h"
#include "runtime/repeats.h"

enum { TEXTURE_ALIGNMENT = 512, PITCH_ALIGNMENT = 32 };

static cudaError_t check_format(struct cudaChannelFormatDesc format, size_t *texel_bytes) {
    if (format.f > cudaChannelFormatKindNone) call_lacks("a packed or compressed format");
    const int bits = format.x;
    *texel_bytes = (size_t)(bits + format.y + format.z + format.w) / 8;
    if ((bits == 32 || bits == 16 || (bits == 8 && format.f != cudaChannelFormatKindFloat)) &&
        format.f < cudaChannelFormatKindNone && (!format.y || format.y == bits) &&
        format.z == format.w && (!format.z || format.z == format.y))
        return cudaSuccess;
    return call_fail(cudaErrorInvalidChannelDescriptor,
                     "A texel has 1, 2 or 4 channels, of 8, 16 or 32 bits each. Use "
                     "cudaCreateChannelDesc<T>().");
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags) {
    API_CALL();
    if (!array || !format) return call_fail_on_null();
    struct cudaArray made = {.format = *format, .extent = extent, .flags = flags};
    TRY(check_format(*format, &made.element_bytes));
    if (extent.width == 0 || (extent.width | extent.height | extent.depth) > 1 << 18)
        return call_fail(cudaErrorInvalidValue,
                         "An array's sizes count elements, from 1 to 131072.");
    made.memory = make_cudaPitchedPtr(NULL, extent.width * made.element_bytes, extent.width,
                                      GREATER(extent.height, 1));
    TRY(cudaMalloc(&made.memory.ptr,
                   made.memory.pitch * made.memory.ysize * GREATER(extent.depth, 1)));
    *array = zeroed_for_good(sizeof made);
    **array = made;
    copy_note_array(*array);
    return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height, unsigned flags) {
    API_CALL();
    return cudaMalloc3DArray(array, format, make_cudaExtent(width, height, 0), flags);
}

// The record stays, so that a second free or a later use gets its diagnosis.
cudaError_t cudaFreeArray(cudaArray_t array) {
    API_CALL();
    return array ? cudaFree(array->memory.ptr) : cudaSuccess;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array) {
    API_CALL();
    if (!format || !array) return call_fail_on_null();
    *format = array->format;
    return cudaSuccess;
}

static cudaError_t describe(const struct cudaResourceDesc *resource, EmuTexture *texture) {
    if (resource->resType == cudaResourceTypeMipmappedArray) call_lacks("mipmaps");
    struct cudaArray array = {.memory.ptr = resource->res.linear.devPtr,
                              .format = resource->res.linear.desc};
    if (!array.memory.ptr)
        return call_fail(cudaErrorInvalidValue,
                         "Its resource is a null pointer. Allocate it first.");
    if (resource->resType == cudaResourceTypeArray) array = *resource->res.array.array;
    TRY(check_format(array.format, &array.element_bytes));
    if (resource->resType == cudaResourceTypeLinear)
        array.extent.width = resource->res.linear.sizeInBytes / array.element_bytes;
    if (resource->resType == cudaResourceTypePitch2D) {
        array.extent =
            make_cudaExtent(resource->res.pitch2D.width, resource->res.pitch2D.height, 0);
        array.memory.pitch = resource->res.pitch2D.pitchInBytes;
    }
    const Region *region = regions_containing(array.memory.ptr);
    if (!region || ((char *)array.memory.ptr - region->base) % TEXTURE_ALIGNMENT ||
        (resource->resType == cudaResourceTypePitch2D && array.memory.pitch % PITCH_ALIGNMENT))
        return call_fail(cudaErrorInvalidValue,
                         "A texture needs device memory that starts on a multiple of 512 bytes, "
                         "with a pitch that is a multiple of 32. cudaMallocPitch gives both.");
    *texture = (EmuTexture){
        .mark = EMU_LIVE_TEXTURE,
        .texels = array.memory.ptr,
        .sizes = {(int)LESSER(array.extent.width, INT_MAX), (int)GREATER(array.extent.height, 1),
                  (int)GREATER(array.extent.depth, 1)},
        .texel_bytes = array.element_bytes,
        .pitch = array.memory.pitch,
        .format = array.format,
        .coordinates =
            resource->resType == cudaResourceTypeLinear                                    ? 0
            : array.extent.depth && !(array.flags & (cudaArrayLayered | cudaArrayCubemap)) ? 3
                                                                                           : 2};
    return cudaSuccess;
}

static unsigned long long handle_for(EmuTexture texture) {
    EmuTexture *kept = zeroed_for_good(sizeof texture);
    *kept = texture;
    return (uintptr_t)kept;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *handle,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *how,
                                    const struct cudaResourceViewDesc *view) {
    API_CALL();
    if (view) call_lacks("a view of a texture");
    if (!handle || !resource || !how) return call_fail_on_null();
    EmuTexture texture = {0};
    TRY(describe(resource, &texture));
    const bool is_real = texture.format.f == cudaChannelFormatKindFloat,
               scales = how->readMode == cudaReadModeNormalizedFloat && !is_real;
    const bool filters =
        how->filterMode == cudaFilterModeLinear && resource->resType != cudaResourceTypeLinear;
    if (how->readMode == cudaReadModeNormalizedFloat && texture.format.x == 32)
        return call_fail(cudaErrorInvalidNormSetting,
                         "Only channels of 8 or 16 bits can be read as normalized floats.");
    if (filters && !is_real && !scales)
        return call_fail(
            cudaErrorInvalidFilterSetting,
            "Linear filtering needs floats. Store floats, or use cudaReadModeNormalizedFloat.");
    texture.how = *how;
    texture.is_plain =
        !filters && !scales && !how->normalizedCoords && (!is_real || texture.format.x == 32);
    *handle = handle_for(texture);
    return cudaSuccess;
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *handle,
                                    const struct cudaResourceDesc *resource) {
    API_CALL();
    if (!handle || !resource) return call_fail_on_null();
    if (resource->resType != cudaResourceTypeArray)
        return call_fail(cudaErrorInvalidValue, "A surface needs an array, from cudaMallocArray.");
    EmuTexture surface = {0};
    TRY(describe(resource, &surface));
    *handle = handle_for(surface);
    return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
    API_CALL();
    EmuTexture *texture = (EmuTexture *)(uintptr_t)handle;
    if (texture) *texture = (EmuTexture){0};
    repeats_forget();
    return cudaSuccess;
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t handle) {
    API_CALL();
    return cudaDestroyTextureObject(handle);
}
