// Stands in for PyTorch's header of the same name. With one device, only a stream can be switched.
#pragma once

#include <c10/core/DeviceGuard.h>

#include "CUDAStream.h"

namespace c10::cuda {
inline namespace emulated {

struct CUDAGuard {
    template <class... Choice> explicit CUDAGuard(const Choice &...) {}
    void set_device(Device) {}
    void set_index(DeviceIndex) {}
};
using OptionalCUDAGuard = CUDAGuard;

struct CUDAStreamGuard {
    const CUDAStream before = getCurrentCUDAStream();
    explicit CUDAStreamGuard(CUDAStream stream) {
        setCurrentCUDAStream(stream);
    }
    CUDAStreamGuard(const CUDAStreamGuard &) = delete;
    ~CUDAStreamGuard() {
        setCurrentCUDAStream(before);
    }
};

} // namespace emulated
} // namespace c10::cuda
