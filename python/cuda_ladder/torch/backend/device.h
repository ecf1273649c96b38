// The emulator as PyTorch's one CUDA device, and its memory.
#pragma once

#include <c10/core/Allocator.h>

namespace ladder {

inline const c10::Device the_device(c10::kCUDA, 0);

c10::Allocator *device_allocator();
bool is_device_memory(const c10::DataPtr &memory);

// Throws unless it is cuda or cuda:0.
void check_device(c10::Device device);

} // namespace ladder
