// The same as mr/new.h does, for thrust::device_malloc.
#ifndef EMU_THRUST_ON_HOST
#include_next <thrust/system/cpp/detail/malloc_and_free.h>
#elif !defined(EMU_THRUST__MALLOC_AND_FREE_H)
#define EMU_THRUST__MALLOC_AND_FREE_H

#include <cuda_runtime_api.h>
#include <thrust/detail/raw_pointer_cast.h>
#include <thrust/system/cpp/detail/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace system {
namespace cpp {
namespace detail {

template <class Policy> void *malloc(execution_policy<Policy> &, size_t bytes) {
    void *memory = nullptr;
    cudaMalloc(&memory, bytes);
    return memory;
}

template <class Policy, class Pointer> void free(execution_policy<Policy> &, Pointer memory) {
    cudaFree(thrust::raw_pointer_cast(memory));
}

} // namespace detail
} // namespace cpp
} // namespace system
THRUST_NAMESPACE_END

#endif
