// printf in device code, where the rewriter gives it this name.
#ifndef EMU_PRINT_H
#define EMU_PRINT_H

#include <type_traits>

#include "core.h"

namespace emu {

template <class... T> struct ArgumentKinds {
    static constexpr char text[] = {(std::is_floating_point<T>::value ? 'f'
                                     : sizeof(T) > sizeof(int)        ? 'l'
                                                                      : 'i')...,
                                    '\0'};
};
#if __cplusplus < 201703L
template <class... T> constexpr char ArgumentKinds<T...>::text[];
#endif

} // namespace emu

template <class... T> EMU_INLINE int emu_printf(const char *format, T... arguments) {
    return emu_print(emu::ArgumentKinds<T...>::text, format, arguments...);
}

#endif
