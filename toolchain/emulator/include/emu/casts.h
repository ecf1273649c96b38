// What the rewriter adds to a cast such as (float4 *)p, when clang builds the instrumented pass.
#ifndef EMU_CASTS_H
#define EMU_CASTS_H

#include "core.h"

namespace emu {

template <class Vector> struct Aligned {
    Vector *address;
    __attribute__((always_inline)) Aligned(const void *pointer) : address((Vector *)pointer) {
        emu_check_cast(pointer, alignof(Vector));
    }
    operator Vector *() const {
        return address;
    }
};

template <class Pointer, class From> EMU_INLINE Pointer aligned_cast(From from) {
    emu_check_cast((const void *)from, alignof(decltype(*Pointer())));
    return (Pointer)from;
}

} // namespace emu

#endif
