// PyTorch's own operators for tensors on the emulator. Each runs its CPU kernel: for that moment
// the tensors are labelled as the CPU's, and afterwards they and the results as the device's.
#include <ATen/EmptyTensor.h>
#include <ATen/core/Tensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <c10/core/CPUAllocator.h>
#include <c10/cuda/CUDAException.h>
#include <emu/foreign_work.h>
#include <torch/library.h>

#include "device.h"

namespace ladder {
namespace {

using Stack = torch::jit::Stack;

template <class Visit> void for_each_tensor(const c10::IValue &value, Visit visit) {
    if (value.isTensor() && value.toTensor().defined()) visit(value.toTensor());
    if (!value.isList()) return;
    for (const c10::IValue &item : value.toListRef())
        for_each_tensor(item, visit);
}

c10::StorageImpl &storage_of(const at::Tensor &tensor) {
    return *tensor.storage().unsafeGetStorageImpl();
}

// TensorImpl has no setter for its device, but a class that derives from it may name the field.
struct DeviceField : c10::TensorImpl {
    static constexpr auto member = &DeviceField::device_opt_;
};

void label(c10::StorageImpl &storage, c10::Device device) {
    storage.mutable_data_ptr().unsafe_set_device(device);
    storage.set_allocator(device.is_cpu() ? c10::GetCPUAllocator() : device_allocator());
}

void label(const at::Tensor &tensor, c10::Device device) {
    c10::TensorImpl *impl = tensor.unsafeGetTensorImpl();
    impl->_change_backend_component_keys(device);
    impl->*DeviceField::member = device;
}

// What the CPU kernel has allocated, or has resized, is copied to the device.
void move_to_device(c10::StorageImpl &storage) {
    if (!is_device_memory(storage.data_ptr()) && storage.resizable()) {
        c10::DataPtr memory = device_allocator()->allocate(storage.nbytes());
        C10_CUDA_CHECK(
            cudaMemcpy(memory.get(), storage.data(), storage.nbytes(), cudaMemcpyHostToDevice));
        storage.set_data_ptr_noswap(std::move(memory));
    }
    label(storage, the_device);
}

void move_to_device(const at::Tensor &tensor) {
    move_to_device(storage_of(tensor));
    label(tensor, the_device);
}

EmuArray array_of(const at::Tensor &tensor, bool is_written) {
    c10::StorageImpl &storage = storage_of(tensor);
    const size_t first = tensor.storage_offset() * tensor.itemsize(),
                 bytes = at::detail::computeStorageNbytes(tensor.sizes(), tensor.strides(),
                                                          tensor.itemsize());
    if (bytes == 0) return {storage.mutable_data(), 0, false};
    return {static_cast<char *>(storage.mutable_data()) + first, bytes, is_written};
}

// As on a GPU, only a single number, an index or the other side of a copy may be on the CPU.
void check_same_device(const std::string &name, const at::Tensor &on_cpu, bool is_written) {
    const bool is_index = name.find("index") != std::string::npos && !on_cpu.is_floating_point();
    TORCH_CHECK(name == "aten::copy_" || (!is_written && (on_cpu.dim() == 0 || is_index)),
                "Expected all tensors to be on the same device, but found at least two devices, "
                "cuda:0 and cpu! (in ",
                name, ")");
}

// No exception may pass through the emulator's C code.
template <class Compute>
std::exception_ptr run_on_device(const char *name, const std::vector<EmuArray> &arrays,
                                 Compute compute) {
    std::exception_ptr error;
    auto guarded = [&] {
        try {
            compute();
        } catch (...) {
            error = std::current_exception();
        }
    };
    emu_run_foreign_work(
        name, arrays.data(), arrays.size(),
        [](void *call) { (*static_cast<decltype(guarded) *>(call))(); }, &guarded);
    return error;
}

// A call's arguments, by where they are.
struct Arguments {
    std::vector<at::Tensor> on_device, on_cpu;
    std::vector<c10::Storage> storages; // on the device. Tensor.set_ takes one, and drops another
    std::vector<EmuArray> arrays;
};

Arguments sort_arguments(const c10::FunctionSchema &schema, c10::IValue *argument) {
    Arguments sorted;
    for (const c10::Argument &parameter : schema.arguments()) {
        const bool is_written = parameter.alias_info() && parameter.alias_info()->isWrite();
        if (argument->isDevice()) *argument = c10::Device(c10::kCPU);
        if (argument->isStorage() && argument->toStorage().device().is_cuda())
            sorted.storages.push_back(argument->toStorage());
        for_each_tensor(*argument++, [&](const at::Tensor &tensor) {
            (tensor.is_cuda() ? sorted.on_device : sorted.on_cpu).push_back(tensor);
            if (!tensor.is_cuda()) return check_same_device(schema.name(), tensor, is_written);
            sorted.storages.push_back(tensor.storage());
            sorted.arrays.push_back(array_of(tensor, is_written));
        });
    }
    return sorted;
}

// These bring something to the host, or from it.
bool waits_on_a_gpu(const c10::FunctionSchema &schema, const Arguments &given) {
    const std::string &name = schema.name();
    return name == "aten::_local_scalar_dense" || name == "aten::equal" ||
           name == "aten::nonzero" || (name == "aten::copy_" && !given.on_cpu.empty());
}

void run_cpu_kernel(const c10::OperatorHandle &op, Stack *stack) {
    const c10::FunctionSchema &schema = op.schema();
    const size_t first = stack->size() - schema.arguments().size();
    const Arguments given = sort_arguments(schema, stack->data() + first);
    for (const at::Tensor &tensor : given.on_device)
        label(tensor, c10::kCPU);
    for (const c10::Storage &storage : given.storages)
        label(*storage.unsafeGetStorageImpl(), c10::kCPU);
    const std::exception_ptr error = run_on_device(schema.name().c_str(), given.arrays, [&] {
        op.redispatchBoxed(c10::DispatchKeySet(c10::DispatchKey::CPU), stack);
    });
    for (const c10::Storage &storage : given.storages)
        move_to_device(*storage.unsafeGetStorageImpl());
    for (const at::Tensor &tensor : given.on_device)
        move_to_device(tensor);
    if (error) std::rethrow_exception(error);
    if (*emu_foreign_stream() && waits_on_a_gpu(schema, given))
        C10_CUDA_CHECK(cudaStreamSynchronize(*emu_foreign_stream()));

    for (size_t i = first; i < stack->size(); i++)
        for_each_tensor((*stack)[i], [&](const at::Tensor &result) {
            const auto is_result = [&](const at::Tensor &input) {
                return input.is_alias_of(result);
            };
            if (result.has_storage() &&
                std::none_of(given.on_cpu.begin(), given.on_cpu.end(), is_result))
                move_to_device(result);
        });
}

// A plain copy is a cudaMemcpy, so that the checks follow the values to the host.
void copy(const c10::OperatorHandle &op, Stack *stack) {
    const at::Tensor to = (*stack)[stack->size() - 3].toTensor(),
                     from = (*stack)[stack->size() - 2].toTensor();
    const bool is_plain = to.dtype() == from.dtype() && to.sizes() == from.sizes() &&
                          to.is_contiguous() && from.is_contiguous() && !to.is_alias_of(from) &&
                          to.is_conj() == from.is_conj() && to.is_neg() == from.is_neg();
    if (!is_plain) return run_cpu_kernel(op, stack);
    if (*emu_foreign_stream()) run_on_device("aten::copy_", {}, [] {}); // which is in that stream
    C10_CUDA_CHECK(
        cudaMemcpy(to.mutable_data_ptr(), from.const_data_ptr(), to.nbytes(), cudaMemcpyDefault));
    if (*emu_foreign_stream() && to.device() != from.device())
        C10_CUDA_CHECK(cudaStreamSynchronize(*emu_foreign_stream()));
    stack->resize(stack->size() - 2);
}

// These two write nothing, so a kernel that reads a tensor from torch.empty is named.
const c10::DispatchKeySet cuda_key(c10::DispatchKey::CUDA);

at::Tensor empty(c10::IntArrayRef sizes, std::optional<c10::ScalarType> type,
                 std::optional<c10::Layout>, std::optional<c10::Device> device, std::optional<bool>,
                 std::optional<c10::MemoryFormat> format) {
    check_device(device.value_or(the_device));
    return at::detail::empty_generic(sizes, device_allocator(), cuda_key,
                                     c10::dtype_or_default(type), format);
}

at::Tensor empty_strided(c10::IntArrayRef sizes, c10::IntArrayRef strides,
                         std::optional<c10::ScalarType> type, std::optional<c10::Layout>,
                         std::optional<c10::Device> device, std::optional<bool>) {
    check_device(device.value_or(the_device));
    return at::detail::empty_strided_generic(sizes, strides, device_allocator(), cuda_key,
                                             c10::dtype_or_default(type));
}

void record_stream(at::Tensor &, c10::Stream) {}

// A PyTorch that was built for CUDA warns that its own kernels are being replaced.
struct Silence : c10::WarningHandler {
    void process(const c10::Warning &) override {}
};

} // namespace

TORCH_LIBRARY_IMPL(aten, CUDA, library) {
    Silence silence;
    const c10::WarningUtils::WarningHandlerGuard guard(&silence);
    c10::Dispatcher &dispatcher = c10::Dispatcher::singleton();
    for (const c10::OperatorName &name : dispatcher.getAllOpNames()) {
        const std::optional<c10::OperatorHandle> op = dispatcher.findSchema(name);
        if (op && name.getNamespace() == "aten" &&
            op->hasKernelForDispatchKey(c10::DispatchKey::CPU))
            library.impl(c10::toString(name).c_str(),
                         torch::CppFunction::makeFromBoxedFunction<run_cpu_kernel>());
    }
    library.impl("copy_", torch::CppFunction::makeFromBoxedFunction<copy>());
    // These would choose among kernels that only a build for CUDA has.
    for (const char *name : {"_convolution", "convolution_backward"})
        library.impl(name, torch::CppFunction::makeFromBoxedFunction<run_cpu_kernel>());
    library.impl("empty.memory_format", empty);
    library.impl("empty_strided", empty_strided);
    library.impl("record_stream", record_stream);
}

} // namespace ladder
