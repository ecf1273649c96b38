#include "allocation.h"

#include <unistd.h>

#include "call.h"
#include "capture.h"
#include "device/builtins/heap.h"
#include "device/memory/arena.h"
#include "device/memory/region_table.h"
#include "device/threads/block.h"
#include "streams.h"

enum { PITCH_ALIGNMENT = 512 };

static size_t allocated_bytes[MOST_DEVICES];

size_t allocation_total_bytes(void) {
    static size_t total;
    if (!total) total = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    return total / (size_t)device_count();
}

size_t allocation_used_bytes(void) {
    return allocated_bytes[current_device()];
}

static cudaError_t reserve(void **pointer, size_t bytes, EmuMemoryKind kind, int device) {
    if (!pointer) return call_fail_on_null();
    *pointer = NULL;
    if (bytes == 0) return cudaSuccess;
    const size_t available = allocation_total_bytes() - allocated_bytes[device];
    Region *region = bytes <= available ? region_allocate(bytes, kind) : NULL;
    if (!region)
        return call_fail(cudaErrorMemoryAllocation,
                         "It asks for %zu bytes, and at most %zu are free. %s", bytes, available,
                         bytes > SIZE_MAX / 2 ? "The size was negative, or overflowed an int."
                                              : "Use a smaller size, or free memory first.");
    allocated_bytes[device] += bytes;
    region->device = (uint8_t)device;
    region->made_at = call_place().code;
    ANNOUNCE(allocation_made, region, pointer);
    *pointer = region->base;
    return cudaSuccess;
}

static cudaError_t allocate(void **pointer, size_t bytes, EmuMemoryKind kind) {
    TRY(capture_check_unsafe_call());
    return reserve(pointer, bytes, kind, current_device());
}

void allocation_release(Region *region) {
    if (region->kind < EMU_REGISTERED) allocated_bytes[region->device] -= region->bytes;
    region->freed_at = call_place().code;
    region_release(region);
}

static const char *why_not_freed(const void *pointer, const Region *region) {
    if (!region)
        return arena_holds(pointer) ? "That memory has been freed already."
                                    : "That pointer is not from a CUDA allocation, or has been "
                                      "freed. Memory from malloc goes to free.";
    if (region->name) return "A __device__ or __constant__ variable is never freed.";
    if (region->base != pointer)
        return "That points inside an allocation. Pass the pointer that the allocation gave.";
    switch (region->kind) {
    case EMU_PINNED: return "Pinned memory is freed by cudaFreeHost.";
    case EMU_REGISTERED: return "Registered memory goes to cudaHostUnregister, and then to free.";
    case EMU_HEAP: return "What a kernel has from malloc, only a kernel can free.";
    default: return "Device and managed memory are freed by cudaFree.";
    }
}

// `kinds` has a bit for each kind of memory that the calling function may release.
static cudaError_t release_at(void *pointer, unsigned kinds, bool waits) {
    Region *region = regions_containing(pointer);
    if (!region || region->base != pointer || !(kinds >> region->kind & 1))
        return call_fail(cudaErrorInvalidValue, "%s", why_not_freed(pointer, region));
    if (waits) streams_wait_for(all_devices(), true);
    ANNOUNCE(allocation_freed, region);
    if (capture_memory_at(pointer)) // the graph's next launch needs it again
        capture_memory_at(pointer)->is_allocated = false;
    else
        allocation_release(region);
    return cudaSuccess;
}

static void release_at_reset(Region *region) {
    if (region->is_from_pool || region->device != current_device()) return;
    if (region->kind <= EMU_REGISTERED || (region->kind == EMU_HEAP && device_count() == 1))
        allocation_release(region);
}

void allocation_reset(void) {
    regions_for_each(release_at_reset);
}

// In a kernel, cudaMalloc and cudaFree are malloc and free.
static cudaError_t allocate_in_kernel(void **pointer, size_t bytes, const void *code) {
    return (*pointer = heap_allocate(bytes, code)) ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
    if (emu_block) return allocate_in_kernel(pointer, bytes, CALLER);
    API_CALL();
    return allocate(pointer, bytes, EMU_DEVICE);
}

cudaError_t emu_allocate(void **pointer, size_t bytes, EmuType element) {
    if (emu_block) return allocate_in_kernel(pointer, bytes, CALLER);
    API_ENTER("cudaMalloc", true);
    TRY(allocate(pointer, bytes, EMU_DEVICE));
    if (*pointer && is_observed()) regions_containing(*pointer)->element = element;
    return cudaSuccess;
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t row_bytes, size_t rows) {
    API_CALL();
    if (!pitch) return call_fail_on_null();
    *pitch = rows ? round_up(row_bytes, PITCH_ALIGNMENT) : 0;
    size_t bytes;
    if ((rows && *pitch < row_bytes) || __builtin_mul_overflow(*pitch, rows, &bytes))
        bytes = SIZE_MAX;
    TRY(allocate(pointer, bytes, EMU_DEVICE));
    Region *region = regions_containing(*pointer);
    if (region && *pitch > row_bytes && *pitch <= UINT32_MAX) {
        region->pitch = (uint32_t)*pitch;
        region->row_bytes = (uint32_t)row_bytes;
    }
    return cudaSuccess;
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitched, struct cudaExtent extent) {
    API_CALL();
    if (!pitched) return call_fail_on_null();
    *pitched = (struct cudaPitchedPtr){.xsize = extent.width, .ysize = extent.height};
    return cudaMallocPitch(&pitched->ptr, &pitched->pitch, extent.width,
                           extent.height * extent.depth);
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
    API_CALL();
    Stream *queue;
    TRY(stream_find(stream, &queue));
    TRY(reserve(pointer, bytes, EMU_DEVICE, queue->device));
    if (*pointer) regions_containing(*pointer)->is_from_pool = !queue->capture;
    if (queue->capture && *pointer)
        *APPEND(graph_memories) =
            (GraphMemory){regions_containing(*pointer), queue->capture, false, false};
    return cudaSuccess;
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags) {
    API_CALL();
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return call_fail_on_flags(flags);
    return allocate(pointer, bytes, EMU_MANAGED);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    API_CALL();
    if (flags > (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
        return call_fail_on_flags(flags);
    return allocate(pointer, bytes, EMU_PINNED);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
    API_CALL();
    return allocate(pointer, bytes, EMU_PINNED);
}

cudaError_t cudaFree(void *pointer) {
    if (emu_block) return heap_free(pointer, CALLER), cudaSuccess;
    API_CALL();
    TRY(capture_check_unsafe_call());
    return pointer ? release_at(pointer, 1 << EMU_DEVICE | 1 << EMU_MANAGED, true) : cudaSuccess;
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    API_CALL();
    Stream *queue;
    TRY(stream_find(stream, &queue));
    if (!pointer) return cudaSuccess;
    if (!queue->capture) {
        Region *region = is_observed() ? regions_containing(pointer) : NULL;
        if (region) stream_catch_up(queue);
        if (region) ANNOUNCE(free_queued, region, &queue->clock);
        return release_at(pointer, 1 << EMU_DEVICE, false);
    }
    GraphMemory *memory = capture_memory_at(pointer);
    if (!memory)
        return call_fail(cudaErrorInvalidValue,
                         "A capture can free only what cudaMallocAsync gave in a capture.");
    memory->is_freed_by_graph = true;
    ANNOUNCE(allocation_freed, memory->region);
    return cudaSuccess;
}

cudaError_t cudaFreeHost(void *pointer) {
    API_CALL();
    TRY(capture_check_unsafe_call());
    return pointer ? release_at(pointer, 1 << EMU_PINNED, true) : cudaSuccess;
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags) {
    API_CALL();
    if (!pointer || bytes == 0)
        return call_fail(cudaErrorInvalidValue, "It needs a pointer, and a size above 0.");
    if (flags > 0xF) return call_fail_on_flags(flags);
    const Region *known = regions_overlapping(pointer, bytes);
    if (known)
        return call_fail(known->kind == EMU_REGISTERED ? cudaErrorHostMemoryAlreadyRegistered
                                                       : cudaErrorInvalidValue,
                         "That overlaps %s. Register only the host's own memory, and only once.",
                         region_text(known).text);
    Region *region = region_adopt(pointer, bytes, EMU_REGISTERED);
    if (!region) return call_fail(cudaErrorMemoryAllocation, "The host is out of memory.");
    region->device = (uint8_t)current_device();
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer) {
    API_CALL();
    if (pointer && !regions_containing(pointer))
        return call_fail(cudaErrorHostMemoryNotRegistered,
                         "Pass a pointer that cudaHostRegister was given.");
    return release_at(pointer, 1 << EMU_REGISTERED, true);
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    API_CALL();
    if (free_bytes) *free_bytes = allocation_total_bytes() - allocation_used_bytes();
    if (total_bytes) *total_bytes = allocation_total_bytes();
    return cudaSuccess;
}
