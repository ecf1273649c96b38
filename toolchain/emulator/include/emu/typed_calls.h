// The rewriter points direct calls of cudaMemcpy and its like here. These learn what the C
// functions cannot: a pointer's type, and the size of the array that it points into.
#ifndef EMU_TYPED_CALLS_H
#define EMU_TYPED_CALLS_H

#include <cstddef>

#include "../cuda_runtime_api.h"
#include "type_of.h"

#if __has_builtin(__builtin_dynamic_object_size)
#define EMU_ROOM(pointer) __builtin_dynamic_object_size((const void *)(pointer), 0)
#else
#define EMU_ROOM(pointer) __builtin_object_size((const void *)(pointer), 0)
#endif

namespace emu {

// Stands where `Void *` would, and accepts what that would.
template <class Void> struct Buffer : EmuBuffer {
    template <class T,
              class = typename std::enable_if<std::is_convertible<T *, Void *>::value>::type>
    __attribute__((always_inline)) Buffer(T *start)
        : EmuBuffer{(void *)start, EMU_ROOM(start), ElementOf<T>::type()} {}
    template <class T,
              class = typename std::enable_if<std::is_class<typename std::decay<T>::type>::value &&
                                              std::is_convertible<T, Void *>::value>::type>
    Buffer(T &&handle) : EmuBuffer{(void *)static_cast<Void *>(handle), ~(size_t)0, {}} {}
    Buffer(std::nullptr_t) : EmuBuffer{} {}
};

} // namespace emu
#undef EMU_ROOM

EMU_INLINE cudaError_t emu_cudaMemcpy(emu::Buffer<void> to, emu::Buffer<const void> from,
                                      size_t bytes, cudaMemcpyKind kind) {
    return emu_copy(&to, &from, bytes, kind, NULL);
}

EMU_INLINE cudaError_t emu_cudaMemcpyAsync(emu::Buffer<void> to, emu::Buffer<const void> from,
                                           size_t bytes, cudaMemcpyKind kind,
                                           cudaStream_t stream = 0) {
    return emu_copy(&to, &from, bytes, kind, &stream);
}

template <class Value> EMU_INLINE cudaError_t emu_cudaMemset(void *to, Value value, size_t bytes) {
    emu_check_fill_value((double)value, std::is_floating_point<Value>::value);
    return cudaMemset(to, (int)value, bytes);
}

template <class Value>
EMU_INLINE cudaError_t emu_cudaMemsetAsync(void *to, Value value, size_t bytes,
                                           cudaStream_t stream = 0) {
    emu_check_fill_value((double)value, std::is_floating_point<Value>::value);
    return cudaMemsetAsync(to, (int)value, bytes, stream);
}

#endif
