// Describes a C++ type to the emulator's C core.
#ifndef EMU_TYPE_OF_H
#define EMU_TYPE_OF_H

#include <type_traits>

#include "../cuda_runtime_api.h"

namespace emu {

template <class T, class = void> struct NumberIn {
    enum : char {
        KIND = std::is_floating_point<T>::value ? 'f'
               : !std::is_integral<T>::value    ? 0
               : std::is_signed<T>::value       ? 'i'
                                                : 'u',
        BYTES = KIND ? (char)sizeof(T) : 0
    };
};

// A half or a bfloat16.
template <class T>
struct NumberIn<T, typename std::enable_if<T::Format::BIAS != 0 && sizeof(T::__x) == 2>::type> {
    enum : char { KIND = T::Format::BIAS == 15 ? 'h' : 'b', BYTES = 2 };
};

// A vector of two, or of four.
template <class T>
struct NumberIn<T, typename std::enable_if<std::is_same<decltype(T::x), decltype(T::y)>::value &&
                                           sizeof(T) == 2 * sizeof(T::x)>::type>
    : NumberIn<decltype(T::x)> {};
template <class T>
struct NumberIn<T, typename std::enable_if<std::is_same<decltype(T::x), decltype(T::w)>::value &&
                                           std::is_same<decltype(T::y), decltype(T::z)>::value &&
                                           sizeof(T) == 4 * sizeof(T::x)>::type>
    : NumberIn<decltype(T::x)> {};

// Of an array, its element. Nothing is known of void, a function, or a struct with no definition.
template <class T, class = void> struct ElementOf {
    static constexpr EmuType type() {
        return {0, 0, false, 0, 0};
    }
};

template <class T>
struct ElementOf<T, typename std::enable_if<sizeof(typename std::enable_if<std::is_object<T>::value,
                                                                           T>::type) != 0>::type> {
    typedef typename std::remove_all_extents<T>::type Element;
    static constexpr EmuType type() {
        return {sizeof(Element), alignof(Element), __is_class(Element) || __is_union(Element),
                NumberIn<Element>::KIND, NumberIn<Element>::BYTES};
    }
};

// The last dimension of an array that has several.
template <class T> struct RowOf {
    enum { BYTES = 0 };
};
template <class T, size_t ROWS, size_t COLUMNS> struct RowOf<T[ROWS][COLUMNS]> {
    enum {
        BYTES = std::is_array<T>::value ? (size_t)RowOf<T[COLUMNS]>::BYTES : sizeof(T[COLUMNS])
    };
};

template <class T> ElementOf<T> target_of(T *);
ElementOf<void> target_of(...);

template <class T>
using TargetOf = decltype(target_of(
    typename std::conditional<std::is_class<T>::value || std::is_union<T>::value ||
                                  std::is_reference<T>::value,
                              int, T>::type()));

} // namespace emu

#endif
