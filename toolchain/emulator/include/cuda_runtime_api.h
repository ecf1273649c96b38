// The part of the CUDA runtime that the emulator implements. Names, signatures and numbers are
// the toolkit's, so C code compiled against this header links with either runtime, provided that
// it keeps away from cudaDeviceProp and cudaFuncAttributes, which change between versions.
#ifndef EMU_CUDA_RUNTIME_API_H
#define EMU_CUDA_RUNTIME_API_H

#include "emu/calls.h"
#include "emu/graph_nodes.h"
#include "emu/graphics.h"
#include "emu/launch_config.h"
#include "emu/shapes.h"
#include "emu/textures.h"
#include "emu/types.h"
#include "vector_types.h"

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);
const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);

cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDevice(int *device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags);
cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted);
cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device);
cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device);
cudaError_t cudaSetDeviceFlags(unsigned flags);
cudaError_t cudaGetDeviceFlags(unsigned *flags);
cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference);
cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer);
cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device,
                                      int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);
cudaError_t cudaDriverGetVersion(int *version);
cudaError_t cudaRuntimeGetVersion(int *version);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaThreadSynchronize(void) __asm__("cudaDeviceSynchronize");
cudaError_t cudaThreadExit(void) __asm__("cudaDeviceReset");

cudaError_t cudaMalloc(void **pointer, size_t bytes);
cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t row_bytes, size_t rows);
cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags EMU_OR(1));
cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream);
cudaError_t cudaMallocHost(void **pointer, size_t bytes);
cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags);
cudaError_t cudaFree(void *pointer);
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream);
cudaError_t cudaFreeHost(void *pointer);
cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags);
cudaError_t cudaHostUnregister(void *pointer);
cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned flags);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer);
cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes);

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitched, struct cudaExtent extent);
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device,
                                 cudaStream_t stream EMU_OR(0));
cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
                          int device);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes EMU_OR(0),
                                     unsigned flags EMU_OR(cudaMemAttachSingle));

// Each of these also comes as NAMEAsync, with a stream after the rest.
#define EMU_WITH_ASYNC(name, ...)                                                                  \
    cudaError_t name(__VA_ARGS__);                                                                 \
    cudaError_t name##Async(__VA_ARGS__, cudaStream_t stream EMU_OR(0))
EMU_WITH_ASYNC(cudaMemcpy, void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind);
EMU_WITH_ASYNC(cudaMemcpy2D, void *to, size_t to_pitch, const void *from, size_t from_pitch,
               size_t width, size_t height, enum cudaMemcpyKind kind);
EMU_WITH_ASYNC(cudaMemcpy3D, const struct cudaMemcpy3DParms *copy);
EMU_WITH_ASYNC(cudaMemcpy3DPeer, const struct cudaMemcpy3DPeerParms *copy);
EMU_WITH_ASYNC(cudaMemcpyPeer, void *to, int to_device, const void *from, int from_device,
               size_t bytes);
EMU_WITH_ASYNC(cudaMemcpyToArray, cudaArray_t to, size_t x_bytes, size_t y, const void *from,
               size_t bytes, enum cudaMemcpyKind kind);
EMU_WITH_ASYNC(cudaMemcpyFromArray, void *to, cudaArray_const_t from, size_t x_bytes, size_t y,
               size_t bytes, enum cudaMemcpyKind kind);
EMU_WITH_ASYNC(cudaMemcpy2DToArray, cudaArray_t to, size_t x_bytes, size_t y, const void *from,
               size_t pitch, size_t width, size_t height, enum cudaMemcpyKind kind);
EMU_WITH_ASYNC(cudaMemcpy2DFromArray, void *to, size_t pitch, cudaArray_const_t from,
               size_t x_bytes, size_t y, size_t width, size_t height, enum cudaMemcpyKind kind);
EMU_WITH_ASYNC(cudaMemset, void *to, int byte, size_t bytes);
EMU_WITH_ASYNC(cudaMemset2D, void *to, size_t pitch, int byte, size_t width, size_t height);
EMU_WITH_ASYNC(cudaMemset3D, struct cudaPitchedPtr to, int byte, struct cudaExtent extent);
EMU_WITH_ASYNC(cudaMemcpyToSymbol, const void *symbol, const void *from, size_t bytes,
               size_t offset EMU_OR(0), enum cudaMemcpyKind kind EMU_OR(cudaMemcpyHostToDevice));
EMU_WITH_ASYNC(cudaMemcpyFromSymbol, void *to, const void *symbol, size_t bytes,
               size_t offset EMU_OR(0), enum cudaMemcpyKind kind EMU_OR(cudaMemcpyDeviceToHost));
#undef EMU_WITH_ASYNC
cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol);

cudaError_t cudaStreamCreate(cudaStream_t *stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags);
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags EMU_OR(0));
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data);

cudaError_t cudaEventCreate(cudaEvent_t *event);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream EMU_OR(0));
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream EMU_OR(0),
                                     unsigned flags EMU_OR(0));
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop);

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long flags EMU_OR(0));
cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph);
cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
#define cudaGraphInstantiateWithFlags cudaGraphInstantiate

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream);
cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes, cudaStream_t stream);

// These find cuTensorMapEncodeTiled, which is all of the driver's API that the emulator has.
cudaError_t cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                    enum cudaDriverEntryPointQueryResult *found EMU_OR(NULL));
cudaError_t
cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                 unsigned long long flags,
                                 enum cudaDriverEntryPointQueryResult *found EMU_OR(NULL));

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel);
cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache preference);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared_bytes);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned flags);

#ifdef __cplusplus
}
#endif

#endif
