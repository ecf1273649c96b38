#include "memory.h"

#include <stdlib.h>
#include <unistd.h>

#include "arena.h"
#include "diagnosis.h"
#include "regions.h"
#include "runtime.h"

enum { ALIGNMENT = 256, PITCH_ALIGNMENT = 512 };

static size_t allocated_bytes;

size_t memory_total_bytes(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

static void *obtain(size_t bytes, EmuMemoryKind kind) {
    if (bytes > memory_total_bytes() - allocated_bytes) return NULL;
    if (emu_sanitizing)
        return arena_allocate(kind == EMU_DEVICE ? &device_arena : &host_visible_arena, bytes);
    void *base;
    return posix_memalign(&base, ALIGNMENT, bytes) == 0 ? base : NULL;
}

static cudaError_t allocate(void **pointer, size_t bytes, EmuMemoryKind kind) {
    if (!pointer) return runtime_fail(cudaErrorInvalidValue);
    *pointer = NULL;
    if (bytes == 0) return cudaSuccess;
    runtime_lock();
    void *base = obtain(bytes, kind);
    if (base && regions_add(base, bytes, kind, NULL)) {
        allocated_bytes += bytes;
        *pointer = base;
    } else if (!emu_sanitizing) {
        free(base);
    }
    runtime_unlock();
    return runtime_fail(*pointer ? cudaSuccess : cudaErrorMemoryAllocation);
}

static void release(Region *region) {
    if (region->kind == EMU_REGISTERED) {
        regions_remove(region);
        return;
    }
    allocated_bytes -= region->bytes;
    if (emu_sanitizing) {
        arena_give_back_pages(region->base, region->bytes);
        free(region->history);
        region->history = NULL;
        region->freed = true;
    } else {
        free(region->base);
        regions_remove(region);
    }
}

// `kinds` has a bit for each kind of memory that the calling function may release.
static cudaError_t release_at(void *pointer, unsigned kinds, cudaError_t refusal) {
    runtime_lock();
    Region *region = regions_containing(pointer);
    const bool valid =
        region && region->base == pointer && !region->freed && (kinds >> region->kind & 1);
    if (valid) release(region);
    runtime_unlock();
    return runtime_fail(valid ? cudaSuccess : refusal);
}

void memory_release_all(void) {
    runtime_lock();
    size_t count = 0;
    while (regions_at(count))
        count++;
    while (count-- > 0) {
        Region *region = regions_at(count);
        if (region->kind <= EMU_REGISTERED && !region->freed) release(region);
    }
    runtime_unlock();
}

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
    return allocate(pointer, bytes, EMU_DEVICE);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t row_bytes, size_t rows) {
    if (!pitch) return runtime_fail(cudaErrorInvalidValue);
    *pitch = (row_bytes + PITCH_ALIGNMENT - 1) / PITCH_ALIGNMENT * PITCH_ALIGNMENT;
    size_t bytes;
    if (*pitch < row_bytes || __builtin_mul_overflow(*pitch, rows, &bytes)) bytes = SIZE_MAX;
    return cudaMalloc(pointer, bytes);
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
    const cudaError_t status = runtime_check_stream(stream);
    return status != cudaSuccess ? status : cudaMalloc(pointer, bytes);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags) {
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return runtime_fail(cudaErrorInvalidValue);
    return allocate(pointer, bytes, EMU_MANAGED);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    if (flags > (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
        return runtime_fail(cudaErrorInvalidValue);
    return allocate(pointer, bytes, EMU_PINNED);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
    return cudaHostAlloc(pointer, bytes, cudaHostAllocDefault);
}

cudaError_t cudaFree(void *pointer) {
    if (!pointer) return cudaSuccess;
    return release_at(pointer, 1 << EMU_DEVICE | 1 << EMU_MANAGED, cudaErrorInvalidValue);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    const cudaError_t status = runtime_check_stream(stream);
    return status != cudaSuccess ? status : cudaFree(pointer);
}

cudaError_t cudaFreeHost(void *pointer) {
    return pointer ? release_at(pointer, 1 << EMU_PINNED, cudaErrorInvalidValue) : cudaSuccess;
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags) {
    (void)flags;
    if (!pointer || bytes == 0) return runtime_fail(cudaErrorInvalidValue);
    cudaError_t status = cudaSuccess;
    runtime_lock();
    if (regions_containing(pointer) || regions_containing((char *)pointer + bytes - 1))
        status = cudaErrorHostMemoryAlreadyRegistered;
    else if (!regions_add(pointer, bytes, EMU_REGISTERED, NULL))
        status = cudaErrorMemoryAllocation;
    runtime_unlock();
    return runtime_fail(status);
}

cudaError_t cudaHostUnregister(void *pointer) {
    return release_at(pointer, 1 << EMU_REGISTERED, cudaErrorHostMemoryNotRegistered);
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes,
                                     const void *pointer) {
    if (!attributes) return runtime_fail(cudaErrorInvalidValue);
    enum cudaMemoryType type = cudaMemoryTypeDevice;
    runtime_lock();
    const Region *region = regions_containing(pointer);
    if (!region || region->freed)
        type = cudaMemoryTypeUnregistered;
    else if (region->kind == EMU_PINNED || region->kind == EMU_REGISTERED)
        type = cudaMemoryTypeHost;
    else if (region->kind == EMU_MANAGED)
        type = cudaMemoryTypeManaged;
    runtime_unlock();
    *attributes = (struct cudaPointerAttributes){
        .type = type,
        .devicePointer = type == cudaMemoryTypeUnregistered ? NULL : (void *)pointer,
        .hostPointer = type == cudaMemoryTypeDevice ? NULL : (void *)pointer,
    };
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned flags) {
    struct cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, on_host);
    if (!on_device || flags || attributes.type != cudaMemoryTypeHost)
        return runtime_fail(cudaErrorInvalidValue);
    *on_device = on_host;
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    runtime_lock();
    if (free_bytes) *free_bytes = memory_total_bytes() - allocated_bytes;
    if (total_bytes) *total_bytes = memory_total_bytes();
    runtime_unlock();
    return cudaSuccess;
}

bool emu_declare_variable(const volatile void *address, size_t bytes, const char *name,
                          EmuMemoryKind kind) {
    runtime_lock();
    if (!regions_containing((void *)address) && !regions_add((void *)address, bytes, kind, name))
        diagnose_host("the emulator has no memory left for the variable %s.", name);
    runtime_unlock();
    return true;
}
