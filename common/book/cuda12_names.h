// CUDA 13 dropped names that the books' programs use. This brings them back, in C++.
#ifndef LADDER_CUDA12_NAMES_H
#define LADDER_CUDA12_NAMES_H

#include <cuda_runtime.h>

#if defined(__cplusplus) && CUDART_VERSION >= 13000

struct LadderDeviceProp : cudaDeviceProp {
    int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode;
};

inline cudaError_t cudaGetDeviceProperties(LadderDeviceProp *properties, int device) {
    const cudaError_t status =
        cudaGetDeviceProperties(static_cast<cudaDeviceProp *>(properties), device);
    if (status != cudaSuccess) return status;
    cudaDeviceGetAttribute(&properties->clockRate, cudaDevAttrClockRate, device);
    cudaDeviceGetAttribute(&properties->memoryClockRate, cudaDevAttrMemoryClockRate, device);
    cudaDeviceGetAttribute(&properties->deviceOverlap, cudaDevAttrGpuOverlap, device);
    cudaDeviceGetAttribute(&properties->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout,
                           device);
    return cudaDeviceGetAttribute(&properties->computeMode, cudaDevAttrComputeMode, device);
}

inline cudaMemLocation ladder_location(int device) {
    return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
            device == cudaCpuDeviceId ? 0 : device};
}

inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device,
                                        cudaStream_t stream = 0) {
    return cudaMemPrefetchAsync(pointer, bytes, ladder_location(device), 0, stream);
}

inline cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                                 int device) {
    return cudaMemAdvise(pointer, bytes, advice, ladder_location(device));
}

#define cudaDeviceProp LadderDeviceProp
#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset

#endif
#endif
