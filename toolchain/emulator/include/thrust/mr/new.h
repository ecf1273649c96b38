// Takes the place of Thrust's header, so that its "device" vectors are in the emulator's memory.
#ifndef EMU_THRUST_ON_HOST
#include_next <thrust/mr/new.h>
#elif !defined(EMU_THRUST__NEW_H)
#define EMU_THRUST__NEW_H

#include <cuda_runtime_api.h>
#include <thrust/mr/memory_resource.h>

#include <new>

THRUST_NAMESPACE_BEGIN
namespace mr {

struct new_delete_resource final : memory_resource<> {
    void *do_allocate(size_t bytes, size_t = 0) override {
        void *memory;
        if (cudaMalloc(&memory, bytes) != cudaSuccess) throw std::bad_alloc();
        return memory;
    }
    void do_deallocate(void *memory, size_t, size_t = 0) noexcept override {
        cudaFree(memory);
    }
};

} // namespace mr
THRUST_NAMESPACE_END

#endif
