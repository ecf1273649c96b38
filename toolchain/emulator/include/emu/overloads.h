// The C++ forms of the runtime's calls: typed pointers, kernels by name, and symbols by reference.
#ifndef EMU_OVERLOADS_H
#define EMU_OVERLOADS_H

#include "../cuda_runtime_api.h"

extern "C++" {

#include "typed_calls.h"

template <class T> EMU_INLINE cudaError_t cudaMalloc(T **pointer, size_t bytes) {
    return emu_allocate((void **)pointer, bytes, emu::ElementOf<T>::type());
}

template <class T>
EMU_INLINE cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t row_bytes, size_t rows) {
    return cudaMallocPitch((void **)pointer, pitch, row_bytes, rows);
}

template <class T>
EMU_INLINE cudaError_t cudaMallocManaged(T **pointer, size_t bytes,
                                         unsigned flags = cudaMemAttachGlobal) {
    return cudaMallocManaged((void **)pointer, bytes, flags);
}

template <class T>
EMU_INLINE cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream) {
    return cudaMallocAsync((void **)pointer, bytes, stream);
}

template <class T> EMU_INLINE cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned flags) {
    return cudaHostAlloc((void **)pointer, bytes, flags);
}

template <class T>
EMU_INLINE cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned flags = 0) {
    return cudaHostAlloc((void **)pointer, bytes, flags);
}

template <class T>
EMU_INLINE cudaError_t cudaHostGetDevicePointer(T **on_device, void *on_host, unsigned flags) {
    return cudaHostGetDevicePointer((void **)on_device, on_host, flags);
}

// CUDA 13 names a place where CUDA 12 numbered a device.
EMU_INLINE cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes,
                                            cudaMemLocation place, unsigned,
                                            cudaStream_t stream = 0) {
    return cudaMemPrefetchAsync(
        pointer, bytes, place.type == cudaMemLocationTypeDevice ? place.id : cudaCpuDeviceId,
        stream);
}

EMU_INLINE cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                                     cudaMemLocation place) {
    return cudaMemAdvise(pointer, bytes, advice,
                         place.type == cudaMemLocationTypeDevice ? place.id : cudaCpuDeviceId);
}

// ---- Symbols

template <class T>
EMU_INLINE cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes,
                                          size_t offset = 0,
                                          cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    const emu::Buffer<const void> source(from);
    return emu_copy_symbol(true, (const void *)&symbol, &source, bytes, offset, kind, NULL);
}

template <class T>
EMU_INLINE cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes,
                                            size_t offset = 0,
                                            cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    const emu::Buffer<void> target(to);
    return emu_copy_symbol(false, (const void *)&symbol, &target, bytes, offset, kind, NULL);
}

template <class T>
EMU_INLINE cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes,
                                               size_t offset = 0,
                                               cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                               cudaStream_t stream = 0) {
    return cudaMemcpyToSymbolAsync((const void *)&symbol, from, bytes, offset, kind, stream);
}

template <class T>
EMU_INLINE cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes,
                                                 size_t offset = 0,
                                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                                 cudaStream_t stream = 0) {
    return cudaMemcpyFromSymbolAsync(to, (const void *)&symbol, bytes, offset, kind, stream);
}

template <class T> EMU_INLINE cudaError_t cudaGetSymbolAddress(void **pointer, const T &symbol) {
    return cudaGetSymbolAddress(pointer, (const void *)&symbol);
}

template <class T> EMU_INLINE cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol) {
    return cudaGetSymbolSize(bytes, (const void *)&symbol);
}

// ---- Events and graphs

EMU_INLINE cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
    return cudaEventCreateWithFlags(event, flags);
}

EMU_INLINE cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                           cudaGraphNode_t *culprit,
                                           cudaGraphExecUpdateResult *result) {
    cudaGraphExecUpdateResultInfo outcome = {};
    const cudaError_t error = cudaGraphExecUpdate(executable, graph, &outcome);
    if (culprit) *culprit = outcome.errorNode;
    if (result) *result = outcome.result;
    return error;
}

EMU_INLINE cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                            cudaGraphNode_t *, char *, size_t) {
    return cudaGraphInstantiate(executable, graph, 0);
}

// ---- Kernels

template <class T>
EMU_INLINE cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache preference) {
    return cudaFuncSetCacheConfig((const void *)kernel, preference);
}

template <class T>
EMU_INLINE cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value) {
    return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class T>
EMU_INLINE cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel) {
    return cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <class T>
EMU_INLINE cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes = 0, cudaStream_t stream = 0) {
    return cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}

template <class T>
EMU_INLINE cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block,
                                                   void **arguments, size_t shared_bytes = 0,
                                                   cudaStream_t stream = 0) {
    return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_bytes,
                                       stream);
}

template <class T>
EMU_INLINE cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T *kernel,
                                                                     int threads,
                                                                     size_t shared_bytes) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads,
                                                         shared_bytes);
}

template <class T>
EMU_INLINE cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, T *kernel, int threads, size_t shared_bytes, unsigned) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads,
                                                         shared_bytes);
}

// The largest block that gives the most threads on a multiprocessor, and a grid that fills the
// device.
template <class T, class SharedBytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *grid, int *block, T *kernel,
                                                           SharedBytes shared_bytes_for,
                                                           int limit = 0) {
    int multiprocessors = 0, best = 0;
    cudaError_t status = cudaDeviceGetAttribute(grid && block ? &multiprocessors : NULL,
                                                cudaDevAttrMultiProcessorCount, 0);
    if (status == cudaSuccess) *grid = *block = 0;
    for (int threads = limit > 0 && limit < 1024 ? limit : 1024;
         threads > 0 && status == cudaSuccess; threads = (threads - 1) / 32 * 32) {
        int blocks = 0;
        status = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads,
                                                               (size_t)shared_bytes_for(threads));
        if (blocks * threads <= best) continue;
        best = blocks * threads;
        *grid = blocks * multiprocessors;
        *block = threads;
    }
    return status;
}

template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid, int *block, T *kernel,
                                               size_t shared_bytes = 0, int limit = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
        grid, block, kernel, [=](int) { return shared_bytes; }, limit);
}

// The flags are about caching, which limits nothing here.
template <class T, class SharedBytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *grid, int *block,
                                                                    T *kernel,
                                                                    SharedBytes shared_bytes_for,
                                                                    int limit = 0, unsigned = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(grid, block, kernel, shared_bytes_for,
                                                          limit);
}

template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *grid, int *block, T *kernel,
                                                        size_t shared_bytes = 0, int limit = 0,
                                                        unsigned = 0) {
    return cudaOccupancyMaxPotentialBlockSize(grid, block, kernel, shared_bytes, limit);
}
}

#endif
