// Stands in for PyTorch's header of the same name. Every stream is the default one.
#pragma once

#include <c10/core/Stream.h>

#include "CUDAException.h"

// The inner namespace keeps these apart from those in a PyTorch that was built for CUDA.
namespace c10::cuda {
inline namespace emulated {

struct CUDAStream {
    cudaStream_t stream() const {
        return nullptr;
    }
    operator cudaStream_t() const {
        return stream();
    }
    operator Stream() const {
        return unwrap();
    }
    Stream unwrap() const {
        return Stream(Stream::DEFAULT, device());
    }
    Device device() const {
        return Device(kCUDA, 0);
    }
    DeviceIndex device_index() const {
        return 0;
    }
    StreamId id() const {
        return 0;
    }
    void synchronize() const {
        C10_CUDA_CHECK(cudaStreamSynchronize(stream()));
    }
};

inline CUDAStream getCurrentCUDAStream(DeviceIndex = -1) {
    return {};
}
inline CUDAStream getDefaultCUDAStream(DeviceIndex = -1) {
    return {};
}
inline CUDAStream getStreamFromPool(bool = false, DeviceIndex = -1) {
    return {};
}
inline void setCurrentCUDAStream(CUDAStream) {}

inline DeviceIndex device_count() {
    return 1;
}
inline DeviceIndex current_device() {
    return 0;
}
inline void device_synchronize() {
    C10_CUDA_CHECK(cudaDeviceSynchronize());
}

} // namespace emulated
} // namespace c10::cuda

namespace at::cuda {
using namespace c10::cuda;
}
