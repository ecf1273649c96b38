// Atomic operations, and the loads and stores that carry a cache hint.
#ifndef EMU_ATOMICS_H
#define EMU_ATOMICS_H

#include "core.h"

namespace emu {

// Hidden from the sanitizer's hooks: emu_check_atomic has already told it of this access.
template <class T, class Update>
__attribute__((no_sanitize("thread", "alignment"))) T update(T *address, Update next_from) {
    T old, next;
    __atomic_load(address, &old, __ATOMIC_RELAXED);
    do
        next = next_from(old);
    while (
        !__atomic_compare_exchange(address, &old, &next, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));
    if (next == old) emu_maybe_spinning();
    return old;
}

} // namespace emu

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define EMU_ATOMIC_AS(name, T, is_swap, next)                                                      \
    EMU_INLINE T name(T *address, T value) {                                                       \
        if (emu_sanitizing) emu_check_atomic(address, sizeof(T), is_swap);                         \
        return emu::update(address, [value]([[gnu::unused]] T old) { return (T)(next); });         \
    }
#define EMU_ATOMIC(name, T, is_swap, next)                                                         \
    EMU_ATOMIC_AS(name, T, is_swap, next)                                                          \
    EMU_ATOMIC_AS(name##_block, T, is_swap, next)                                                  \
    EMU_ATOMIC_AS(name##_system, T, is_swap, next)
#define EMU_COMPARE_AND_SWAP(T)                                                                    \
    EMU_INLINE T atomicCAS(T *address, T expected, T value) {                                      \
        if (emu_sanitizing) emu_check_atomic(address, sizeof(T), true);                            \
        return emu::update(address, [=](T old) { return old == expected ? value : old; });         \
    }
#define EMU_INTEGER_ATOMICS(T)                                                                     \
    EMU_ATOMIC(atomicAdd, T, false, (unsigned long long)old + value)                               \
    EMU_ATOMIC(atomicMin, T, false, value < old ? value : old)                                     \
    EMU_ATOMIC(atomicMax, T, false, value > old ? value : old)                                     \
    EMU_ATOMIC(atomicAnd, T, false, (old & value))                                                 \
    EMU_ATOMIC(atomicOr, T, false, old | value)                                                    \
    EMU_ATOMIC(atomicXor, T, false, old ^ value)                                                   \
    EMU_ATOMIC(atomicExch, T, true, value)                                                         \
    EMU_COMPARE_AND_SWAP(T)
// NOLINTEND(bugprone-macro-parentheses)

EMU_INTEGER_ATOMICS(int)
EMU_INTEGER_ATOMICS(unsigned)
EMU_INTEGER_ATOMICS(unsigned long long)
EMU_COMPARE_AND_SWAP(unsigned short)
EMU_ATOMIC(atomicMin, long long, false, value < old ? value : old)
EMU_ATOMIC(atomicMax, long long, false, value > old ? value : old)
EMU_ATOMIC(atomicSub, int, false, (unsigned)old - value)
EMU_ATOMIC(atomicSub, unsigned, false, old - value)
EMU_ATOMIC(atomicInc, unsigned, false, old >= value ? 0 : old + 1)
EMU_ATOMIC(atomicDec, unsigned, false, old == 0 || old > value ? value : old - 1)
EMU_ATOMIC(atomicAdd, float, false, old + value)
EMU_ATOMIC(atomicAdd, double, false, old + value)
EMU_ATOMIC(atomicExch, float, true, value)
#undef EMU_INTEGER_ATOMICS
#undef EMU_COMPARE_AND_SWAP
#undef EMU_ATOMIC
#undef EMU_ATOMIC_AS

#define EMU_HINTED_LOAD(name)                                                                      \
    template <class T> EMU_INLINE T name(const T *address) {                                       \
        return *address;                                                                           \
    }
#define EMU_HINTED_STORE(name)                                                                     \
    template <class T, class U> EMU_INLINE void name(T *address, U value) {                        \
        *address = value;                                                                          \
    }
EMU_HINTED_LOAD(__ldg)
EMU_HINTED_LOAD(__ldca)
EMU_HINTED_LOAD(__ldcg)
EMU_HINTED_LOAD(__ldcs)
EMU_HINTED_LOAD(__ldlu)
EMU_HINTED_LOAD(__ldcv)
EMU_HINTED_STORE(__stwb)
EMU_HINTED_STORE(__stcg)
EMU_HINTED_STORE(__stcs)
EMU_HINTED_STORE(__stwt)
#undef EMU_HINTED_LOAD
#undef EMU_HINTED_STORE

#endif
