// Reads and writes an element for the host, as in `v[0] == 7`. The emulator lets only Thrust's own
// lines touch device memory, so the access must not move to the caller's.
#ifndef EMU_THRUST_ON_HOST
#include_next <thrust/system/cpp/detail/get_value.h>
#elif !defined(EMU_THRUST__GET_VALUE_H)
#define EMU_THRUST__GET_VALUE_H

#include <thrust/detail/raw_pointer_cast.h>
#include <thrust/system/cpp/detail/execution_policy.h>
#include <thrust/system/detail/sequential/get_value.h>

#include <type_traits>

THRUST_NAMESPACE_BEGIN
namespace system {
namespace cpp {
namespace detail {

template <class T> T *opaque(T *pointer) {
    __asm__ volatile("" : "+r"(pointer) : : "memory");
    return pointer;
}

template <class Policy, class Pointer>
__attribute__((noinline)) auto get_value(execution_policy<Policy> &, Pointer element) ->
    typename std::decay<decltype(*thrust::raw_pointer_cast(element))>::type {
    return *opaque(thrust::raw_pointer_cast(element));
}

template <class Policy, class To, class From>
__attribute__((noinline)) void assign_value(execution_policy<Policy> &, To to, From from) {
    *opaque(thrust::raw_pointer_cast(to)) = *opaque(thrust::raw_pointer_cast(from));
}

} // namespace detail
} // namespace cpp
} // namespace system
THRUST_NAMESPACE_END

#endif
