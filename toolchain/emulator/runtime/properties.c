// What each of the emulator's devices says of itself.
#include "allocation.h"
#include "call.h"
#include "device/threads/pool.h"
#include "peers.h"
#include "support/hardware.h"

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    API_CALL();
    if (!properties) return call_fail_on_null();
    TRY(device_check(device));
    pool_worker_count(); // so that a bad LADDER_THREADS is refused before any work
    *properties = (struct cudaDeviceProp){
        .name = "CPU emulator",
        .uuid = {{(char)(device + 1)}},
        .pciBusID = device,
        .major = emulated_device.capability / 10,
        .minor = emulated_device.capability % 10,
        .totalGlobalMem = allocation_total_bytes(),
        .totalConstMem = 64 << 10,
        .memPitch = INT32_MAX,
        .textureAlignment = 512,
        .texturePitchAlignment = 32,
        .surfaceAlignment = 512,
        .sharedMemPerBlock = DEFAULT_SHARED_BYTES,
        .sharedMemPerBlockOptin = most_shared_bytes(emulated_device),
        .sharedMemPerMultiprocessor = emulated_device.shared_bytes,
        .reservedSharedMemPerBlock = reserved_shared_bytes(emulated_device),
        .multiProcessorCount = (int)emulated_device.multiprocessors,
        .warpSize = WARP_SIZE,
        .regsPerBlock = MULTIPROCESSOR_REGISTERS,
        .regsPerMultiprocessor = MULTIPROCESSOR_REGISTERS,
        .maxThreadsPerBlock = MAX_BLOCK_THREADS,
        .maxThreadsPerMultiProcessor = (int)emulated_device.warps * WARP_SIZE,
        .maxBlocksPerMultiProcessor = (int)emulated_device.blocks,
        .maxThreadsDim = {MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, 64},
        .maxGridSize = {INT32_MAX, 65535, 65535},
        .maxTexture1D = 131072,
        .maxTexture2D = {131072, 65536},
        .maxTexture3D = {16384, 16384, 16384},
        .maxTexture1DLayered = {32768, 2048},
        .maxTexture2DLayered = {32768, 32768, 2048},
        .maxTexture1DLinear = 1 << 28,
        .maxTexture2DLinear = {131072, 65000, 2097120},
        .maxTextureCubemap = 32768,
        .maxSurface1D = 32768,
        .maxSurface2D = {131072, 65536},
        .maxSurface3D = {16384, 16384, 16384},
        .clockRate = 1000000, // in kHz: clock64() counts nanoseconds
        // Nominal. Programs divide by these, so they must not be 0.
        .memoryClockRate = 1000000,
        .memoryBusWidth = 128,
        .l2CacheSize = 4 << 20,
        // Programs give up without these, and are right whether or not work really overlaps.
        .deviceOverlap = 1,
        .asyncEngineCount = 2,
        .concurrentKernels = 1,
        .canMapHostMemory = 1,
        .unifiedAddressing = 1,
        .managedMemory = 1,
        .concurrentManagedAccess = 1,
        .cooperativeLaunch = 1,
        .clusterLaunch = emulated_device.capability >= 90,
        .canUseHostPointerForRegisteredMem = 1,
        .streamPrioritiesSupported = 1,
        .memoryPoolsSupported = 1,
        .hostRegisterSupported = 1,
        .globalL1CacheSupported = 1,
        .localL1CacheSupported = 1,
    };
    return cudaSuccess;
}

// An attribute that is not listed is of something that the emulator lacks, and so is 0.
static int attribute_of(struct cudaDeviceProp has, enum cudaDeviceAttr attribute) {
    const size_t values[cudaDevAttrMax] = {
        [cudaDevAttrMaxThreadsPerBlock] = has.maxThreadsPerBlock,
        [cudaDevAttrMaxBlockDimX] = has.maxThreadsDim[0],
        [cudaDevAttrMaxBlockDimY] = has.maxThreadsDim[1],
        [cudaDevAttrMaxBlockDimZ] = has.maxThreadsDim[2],
        [cudaDevAttrMaxGridDimX] = has.maxGridSize[0],
        [cudaDevAttrMaxGridDimY] = has.maxGridSize[1],
        [cudaDevAttrMaxGridDimZ] = has.maxGridSize[2],
        [cudaDevAttrMaxSharedMemoryPerBlock] = has.sharedMemPerBlock,
        [cudaDevAttrTotalConstantMemory] = has.totalConstMem,
        [cudaDevAttrWarpSize] = has.warpSize,
        [cudaDevAttrMaxPitch] = has.memPitch,
        [cudaDevAttrMaxRegistersPerBlock] = has.regsPerBlock,
        [cudaDevAttrClockRate] = has.clockRate,
        [cudaDevAttrTextureAlignment] = has.textureAlignment,
        [cudaDevAttrGpuOverlap] = has.deviceOverlap,
        [cudaDevAttrMultiProcessorCount] = has.multiProcessorCount,
        [cudaDevAttrCanMapHostMemory] = has.canMapHostMemory,
        [cudaDevAttrConcurrentKernels] = has.concurrentKernels,
        [cudaDevAttrMemoryClockRate] = has.memoryClockRate,
        [cudaDevAttrGlobalMemoryBusWidth] = has.memoryBusWidth,
        [cudaDevAttrL2CacheSize] = has.l2CacheSize,
        [cudaDevAttrMaxThreadsPerMultiProcessor] = has.maxThreadsPerMultiProcessor,
        [cudaDevAttrAsyncEngineCount] = has.asyncEngineCount,
        [cudaDevAttrUnifiedAddressing] = has.unifiedAddressing,
        [cudaDevAttrComputeCapabilityMajor] = has.major,
        [cudaDevAttrComputeCapabilityMinor] = has.minor,
        [cudaDevAttrMaxSharedMemoryPerMultiprocessor] = has.sharedMemPerMultiprocessor,
        [cudaDevAttrMaxRegistersPerMultiprocessor] = has.regsPerMultiprocessor,
        [cudaDevAttrManagedMemory] = has.managedMemory,
        [cudaDevAttrConcurrentManagedAccess] = has.concurrentManagedAccess,
        [cudaDevAttrMaxSharedMemoryPerBlockOptin] = has.sharedMemPerBlockOptin,
        [cudaDevAttrMaxBlocksPerMultiprocessor] = has.maxBlocksPerMultiProcessor,
        [cudaDevAttrMaxTexture1DWidth] = has.maxTexture1D,
        [cudaDevAttrMaxTexture2DWidth] = has.maxTexture2D[0],
        [cudaDevAttrMaxTexture2DHeight] = has.maxTexture2D[1],
        [cudaDevAttrPciBusId] = has.pciBusID,
        [cudaDevAttrTexturePitchAlignment] = has.texturePitchAlignment,
        [cudaDevAttrStreamPrioritiesSupported] = has.streamPrioritiesSupported,
        [cudaDevAttrCooperativeLaunch] = has.cooperativeLaunch,
        [cudaDevAttrHostRegisterSupported] = has.hostRegisterSupported,
        [cudaDevAttrReservedSharedMemoryPerBlock] = has.reservedSharedMemPerBlock,
        [cudaDevAttrMemoryPoolsSupported] = has.memoryPoolsSupported,
        [cudaDevAttrMaxTexture3DWidth] = has.maxTexture3D[0],
        [cudaDevAttrMaxTexture3DHeight] = has.maxTexture3D[1],
        [cudaDevAttrMaxTexture3DDepth] = has.maxTexture3D[2],
        [cudaDevAttrMaxTexture1DLayeredWidth] = has.maxTexture1DLayered[0],
        [cudaDevAttrMaxTexture1DLayeredLayers] = has.maxTexture1DLayered[1],
        [cudaDevAttrMaxTexture2DLayeredWidth] = has.maxTexture2DLayered[0],
        [cudaDevAttrMaxTexture2DLayeredHeight] = has.maxTexture2DLayered[1],
        [cudaDevAttrMaxTexture2DLayeredLayers] = has.maxTexture2DLayered[2],
        [cudaDevAttrMaxTexture1DLinearWidth] = has.maxTexture1DLinear,
        [cudaDevAttrMaxTexture2DLinearWidth] = has.maxTexture2DLinear[0],
        [cudaDevAttrMaxTexture2DLinearHeight] = has.maxTexture2DLinear[1],
        [cudaDevAttrMaxTexture2DLinearPitch] = has.maxTexture2DLinear[2],
        [cudaDevAttrMaxTextureCubemapWidth] = has.maxTextureCubemap,
        [cudaDevAttrMaxSurface1DWidth] = has.maxSurface1D,
        [cudaDevAttrMaxSurface2DWidth] = has.maxSurface2D[0],
        [cudaDevAttrMaxSurface2DHeight] = has.maxSurface2D[1],
        [cudaDevAttrMaxSurface3DWidth] = has.maxSurface3D[0],
        [cudaDevAttrMaxSurface3DHeight] = has.maxSurface3D[1],
        [cudaDevAttrMaxSurface3DDepth] = has.maxSurface3D[2],
        [cudaDevAttrSurfaceAlignment] = has.surfaceAlignment,
        [cudaDevAttrGlobalL1CacheSupported] = has.globalL1CacheSupported,
        [cudaDevAttrLocalL1CacheSupported] = has.localL1CacheSupported,
        [cudaDevAttrClusterLaunch] = has.clusterLaunch,
        [cudaDevAttrCanUseHostPointerForRegisteredMem] = has.canUseHostPointerForRegisteredMem,
    };
    return (int)values[attribute];
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
    API_CALL();
    struct cudaDeviceProp has = {0};
    TRY(cudaGetDeviceProperties(&has, device));
    if (attribute < cudaDevAttrMaxThreadsPerBlock || attribute >= cudaDevAttrMax)
        return call_fail(cudaErrorInvalidValue, "There is no attribute %d.", attribute);
    return call_answer(value, attribute_of(has, attribute));
}
