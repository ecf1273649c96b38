#include "device.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <c10/core/CPUAllocator.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <c10/cuda/CUDAException.h>

namespace ladder {
namespace {

void release(void *memory) {
    cudaFreeAsync(memory, nullptr);
}

// Each tensor gets an allocation of its own, with no cache, so that the checks know where it ends.
struct DeviceAllocator : c10::Allocator {
    c10::DataPtr allocate(size_t bytes) override {
        void *memory = nullptr;
        const bool has_failed = cudaMallocAsync(&memory, bytes, nullptr) != cudaSuccess;
        TORCH_CHECK_WITH(OutOfMemoryError, !has_failed, "CUDA ",
                         cudaGetErrorString(cudaGetLastError()), ". Tried to allocate ", bytes,
                         " bytes.");
        return {memory, memory, release, the_device};
    }
    c10::DeleterFnPtr raw_deleter() const override {
        return release;
    }
    void copy_data(void *to, const void *from, size_t bytes) const override {
        C10_CUDA_CHECK(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice));
    }
};

// PyTorch's own operators all run in the default stream, so they have nothing to wait for.
struct Guard : c10::impl::DeviceGuardImplInterface {
    c10::DeviceType type() const override {
        return c10::kCUDA;
    }
    c10::DeviceIndex deviceCount() const noexcept override {
        return 1;
    }
    c10::Device getDevice() const override {
        return the_device;
    }
    void setDevice(c10::Device device) const override {
        check_device(device);
    }
    void uncheckedSetDevice(c10::Device) const noexcept override {}
    c10::Device exchangeDevice(c10::Device device) const override {
        check_device(device);
        return the_device;
    }
    c10::Stream getStream(c10::Device) const override {
        return c10::Stream(c10::Stream::DEFAULT, the_device);
    }
    c10::Stream getDefaultStream(c10::Device device) const override {
        return getStream(device);
    }
    c10::Stream exchangeStream(c10::Stream stream) const override {
        return stream;
    }
    void record(void **, const c10::Stream &, c10::DeviceIndex, c10::EventFlag) const override {}
    void block(void *, const c10::Stream &) const override {}
    bool queryEvent(void *) const override {
        return true;
    }
    bool queryStream(const c10::Stream &) const override {
        return true;
    }
    void synchronizeDevice(c10::DeviceIndex) const {
        C10_CUDA_CHECK(cudaDeviceSynchronize());
    }
    void synchronizeStream(const c10::Stream &) const override {
        C10_CUDA_CHECK(cudaDeviceSynchronize());
    }
};

struct Hooks : at::CUDAHooksInterface {
    void init() const override {}
    // Older versions of PyTorch lack these two, so they cannot say `override`.
    bool isBuilt() const {
        return true;
    }
    bool isAvailable() const {
        return true;
    }
    bool hasCUDA() const override {
        return true;
    }
    bool hasPrimaryContext(c10::DeviceIndex) const override {
        return true;
    }
    c10::DeviceIndex deviceCount() const override {
        return 1;
    }
    c10::DeviceIndex current_device() const override {
        return 0;
    }
    c10::Device getDeviceFromPtr(void *) const override {
        return the_device;
    }
    c10::Allocator *getCUDADeviceAllocator() const override {
        return device_allocator();
    }
    c10::Allocator *getPinnedMemoryAllocator() const override {
        return c10::GetCPUAllocator();
    }
    const at::Generator &getDefaultGenerator(c10::DeviceIndex) const override {
        return at::detail::getDefaultCPUGenerator();
    }
    at::Generator getNewGenerator(c10::DeviceIndex) const override {
        return at::detail::createCPUGenerator();
    }
};

__attribute__((constructor)) void install() {
    static const Guard *const guard = new Guard; // tensors may outlive this library's statics
    c10::impl::DeviceGuardImplRegistrar(c10::kCUDA, guard);
    c10::SetAllocator(c10::kCUDA, device_allocator(), UINT8_MAX);

    // PyTorch makes its hooks once, as it is imported. So ours take their place in that object.
    static_assert(sizeof(Hooks) == sizeof(at::CUDAHooksInterface));
    new (const_cast<at::CUDAHooksInterface *>(&at::detail::getCUDAHooks())) Hooks;
}

} // namespace

c10::Allocator *device_allocator() {
    static c10::Allocator *const allocator = new DeviceAllocator;
    return allocator;
}

bool is_device_memory(const c10::DataPtr &memory) {
    return memory.get_deleter() == release;
}

void check_device(c10::Device device) {
    TORCH_CHECK(device.index() <= 0, "CUDA error: invalid device ordinal. The emulator is cuda:0.");
}

} // namespace ladder
