// Moves the operands of an asm statement to and from PTX's registers, and gives the intrinsics that
// go with PTX.
#ifndef EMU_REGISTERS_H
#define EMU_REGISTERS_H

#include <type_traits>

#include "core.h"

namespace emu {

template <class T> union Register {
    __uint64_t bits;
    T value;
};

template <class T> EMU_INLINE __uint64_t to_register(T value) {
    return (__uint64_t)value;
}
EMU_INLINE __uint64_t to_register(float value) {
    Register<float> held = {0};
    held.value = value;
    return held.bits;
}
EMU_INLINE __uint64_t to_register(double value) {
    Register<double> held = {0};
    held.value = value;
    return held.bits;
}

// An array or a function is given as a pointer.
template <class T, size_t BYTES, bool IS_REAL, class Given = typename std::decay<T>::type>
using FitsRegister =
    std::integral_constant<bool, sizeof(Given) == BYTES &&
                                     std::is_floating_point<Given>::value == IS_REAL>;

// The first argument only gives the type.
template <class T> EMU_INLINE T from_register(const volatile T &, __uint64_t bits) {
    return Register<T>{bits}.value;
}

} // namespace emu

inline size_t __cvta_generic_to_shared(const void *pointer) {
    return emu_shared_address(pointer);
}
inline void *__cvta_shared_to_generic(size_t address) {
    return emu_shared_pointer((unsigned)address);
}
inline unsigned __nvvm_get_smem_pointer(const void *pointer) {
    return emu_shared_address(pointer);
}

// In every other space, an address is the pointer itself.
#define EMU_PLAIN_SPACE(space)                                                                     \
    inline size_t __cvta_generic_to_##space(const void *pointer) {                                 \
        return (size_t)pointer;                                                                    \
    }                                                                                              \
    inline void *__cvta_##space##_to_generic(size_t address) {                                     \
        return (void *)address;                                                                    \
    }
EMU_PLAIN_SPACE(global)
EMU_PLAIN_SPACE(constant)
EMU_PLAIN_SPACE(local)
#undef EMU_PLAIN_SPACE

inline void *__cluster_map_shared_rank(const void *pointer, unsigned rank) {
    return emu_shared_pointer(rank << 24 | (emu_shared_address(pointer) & 0xFFFFFF));
}
inline unsigned __cluster_query_shared_rank(const void *pointer) {
    return emu_shared_address(pointer) >> 24;
}
inline unsigned __isClusterShared(const void *pointer) {
    return emu_space_of(pointer) == EMU_SHARED;
}

// CUB 1 names this, in code that it never runs.
cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance();

// One kernel ends before the next starts, so a dependent launch's wait matters only to the checks.
inline void cudaGridDependencySynchronize() {
    emu_wait_for_earlier_grid();
}
inline void cudaTriggerProgrammaticLaunchCompletion() {}

#endif
