// Stands in for PyTorch's header of the same name. With one device and one stream, a guard has
// nothing to switch.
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
using CUDAStreamGuard = CUDAGuard;

} // namespace emulated
} // namespace c10::cuda
