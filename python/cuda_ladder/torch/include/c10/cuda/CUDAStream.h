// Stands in for PyTorch's header of the same name.
#pragma once

#include <c10/core/Stream.h>
#include <emu/foreign_work.h>

#include "CUDAException.h"

// The inner namespace keeps these apart from those in a PyTorch that was built for CUDA.
namespace c10::cuda {
inline namespace emulated {

struct CUDAStream {
    cudaStream_t handle = nullptr;

    cudaStream_t stream() const {
        return handle;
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
        return reinterpret_cast<StreamId>(handle);
    }
    void synchronize() const {
        C10_CUDA_CHECK(cudaStreamSynchronize(stream()));
    }
};

inline CUDAStream getCurrentCUDAStream(DeviceIndex = -1) {
    return {*emu_foreign_stream()};
}
inline CUDAStream getDefaultCUDAStream(DeviceIndex = -1) {
    return {};
}
inline CUDAStream getStreamFromPool(bool = false, DeviceIndex = -1) {
    static thread_local CUDAStream pool[32];
    static thread_local size_t taken;
    CUDAStream &next = pool[taken++ % std::size(pool)];
    if (!next.handle) C10_CUDA_CHECK(cudaStreamCreate(&next.handle));
    return next;
}
inline void setCurrentCUDAStream(CUDAStream stream) {
    *emu_foreign_stream() = stream;
}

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
