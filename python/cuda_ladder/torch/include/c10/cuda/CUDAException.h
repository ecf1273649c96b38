// Stands in for PyTorch's header of the same name, which needs its CUDA libraries.
#pragma once

#include <c10/util/Exception.h>
#include <cuda_runtime.h>

// Reading the last error clears it, so a script that catches the exception can go on.
#define C10_CUDA_CHECK(call)                                                                       \
    do {                                                                                           \
        const cudaError_t c10_error = (call);                                                      \
        if (c10_error != cudaSuccess) (void)cudaGetLastError();                                    \
        TORCH_CHECK(c10_error == cudaSuccess, "CUDA error: ", cudaGetErrorString(c10_error));      \
    } while (0)
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define AT_CUDA_CHECK(call) C10_CUDA_CHECK(call)
