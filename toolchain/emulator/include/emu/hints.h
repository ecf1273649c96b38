// Calls that only tune a GPU's caches, banks and allocator. They change no result, so here they
// check their arguments and do nothing.
#ifndef EMU_HINTS_H
#define EMU_HINTS_H

#include "../cuda_runtime_api.h"

// Every GPU since 2014 has banks of four bytes, whatever it is asked for.
EMU_INLINE cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig wanted) {
    return wanted <= cudaSharedMemBankSizeEightByte ? cudaSuccess : cudaErrorInvalidValue;
}
EMU_INLINE cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config) {
    if (config) *config = cudaSharedMemBankSizeFourByte;
    return config ? cudaSuccess : cudaErrorInvalidValue;
}

// ---- Keeping data in the L2 cache

EMU_INLINE cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                              const cudaStreamAttrValue *value) {
    unsigned flags;
    return attribute != cudaLaunchAttributeIgnore && value ? cudaStreamGetFlags(stream, &flags)
                                                           : cudaErrorInvalidValue;
}
EMU_INLINE cudaError_t cudaCtxResetPersistingL2Cache(void) {
    return cudaSuccess;
}

// ---- How much freed memory cudaMallocAsync keeps

EMU_INLINE cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
    int has_pools;
    if (!pool) return cudaErrorInvalidValue;
    *pool = (cudaMemPool_t)1;
    return cudaDeviceGetAttribute(&has_pools, cudaDevAttrMemoryPoolsSupported, device);
}
EMU_INLINE cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                               void *value) {
    return pool && attribute <= cudaMemPoolAttrReleaseThreshold && value ? cudaSuccess
                                                                         : cudaErrorInvalidValue;
}
EMU_INLINE cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t bytes_to_keep) {
    (void)bytes_to_keep;
    return pool ? cudaSuccess : cudaErrorInvalidValue;
}

#endif
