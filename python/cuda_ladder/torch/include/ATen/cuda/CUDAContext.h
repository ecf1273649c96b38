// Stands in for PyTorch's header of the same name, which needs its CUDA libraries.
#pragma once

#include <ATen/Context.h>
#include <c10/cuda/CUDAStream.h>
#include <cublas_v2.h>

namespace at::cuda {
inline namespace emulated_context {

inline cudaDeviceProp *getDeviceProperties(c10::DeviceIndex device) {
    static thread_local cudaDeviceProp properties;
    C10_CUDA_CHECK(cudaGetDeviceProperties(&properties, device));
    return &properties;
}
inline cudaDeviceProp *getCurrentDeviceProperties() {
    return getDeviceProperties(0);
}
inline int warp_size() {
    return getCurrentDeviceProperties()->warpSize;
}

inline cublasHandle_t getCurrentCUDABlasHandle() {
    static thread_local cublasHandle_t handle;
    TORCH_CHECK(handle || cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS, "cublasCreate failed");
    return handle;
}

} // namespace emulated_context
} // namespace at::cuda
