// Atomic operations, and the loads and stores that carry a cache hint.
#ifndef EMU_ATOMICS_H
#define EMU_ATOMICS_H

#include <type_traits>

#include "core.h"

namespace emu {

// Hidden from the hooks: emu_check_atomic has already told of this access.
template <class T, class Update> EMU_UNCHECKED T update(T *address, Update next_from) {
    T old, next;
    __atomic_load(address, &old, __ATOMIC_RELAXED);
    do
        next = next_from(old);
    while (
        !__atomic_compare_exchange(address, &old, &next, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));
    return old;
}

// An atomic that changes nothing may be how a thread waits.
template <class T, class Update> EMU_INLINE T atomic(T *address, EmuAtomic kind, Update next_from) {
    if (emu_this_pass == EMU_INSTRUMENTED_PASS && !std::is_integral<T>::value)
        emu_atomic_is_on_reals();
    if (emu_this_pass == EMU_INSTRUMENTED_PASS) emu_check_atomic(address, sizeof(T), kind);
    const T old = update(address, next_from);
    if (next_from(old) == old) emu_maybe_spinning();
    return old;
}

// A GPU's atomicAdd takes a float below the normal range for 0.
inline float flushed(float x) {
    return __builtin_fabsf(x) < 1.17549435e-38f ? 0 * x : x;
}

} // namespace emu

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define EMU_IN_EACH_SCOPE(DEFINE, name, ...)                                                       \
    DEFINE(name, false, __VA_ARGS__)                                                               \
    DEFINE(name##_block, false, __VA_ARGS__) DEFINE(name##_system, true, __VA_ARGS__)
#define EMU_ATOMIC_AS(name, with_host, T, kind, next)                                              \
    EMU_INLINE T name(T *address, T value) {                                                       \
        if (with_host) emu_host_shares_atomics();                                                  \
        return emu::atomic(address, kind, [value]([[gnu::unused]] T old) { return (T)(next); });   \
    }
#define EMU_COMPARE_AND_SWAP_AS(name, with_host, T)                                                \
    EMU_INLINE T name(T *address, T expected, T value) {                                           \
        if (with_host) emu_host_shares_atomics();                                                  \
        return emu::atomic(address, EMU_COMPARE_AND_SWAP,                                          \
                           [=](T old) { return old == expected ? value : old; });                  \
    }
#define EMU_ATOMIC(name, T, next) EMU_IN_EACH_SCOPE(EMU_ATOMIC_AS, name, T, EMU_UPDATE, next)
#define EMU_EXCHANGE_OF(T) EMU_IN_EACH_SCOPE(EMU_ATOMIC_AS, atomicExch, T, EMU_EXCHANGE, value)
#define EMU_INTEGER_ATOMICS(T)                                                                     \
    EMU_ATOMIC(atomicAdd, T, (unsigned long long)old + value)                                      \
    EMU_ATOMIC(atomicMin, T, value < old ? value : old)                                            \
    EMU_ATOMIC(atomicMax, T, value > old ? value : old)                                            \
    EMU_ATOMIC(atomicAnd, T, (old & value))                                                        \
    EMU_ATOMIC(atomicOr, T, old | value)                                                           \
    EMU_ATOMIC(atomicXor, T, old ^ value)                                                          \
    EMU_EXCHANGE_OF(T)                                                                             \
    EMU_IN_EACH_SCOPE(EMU_COMPARE_AND_SWAP_AS, atomicCAS, T)
// NOLINTEND(bugprone-macro-parentheses)

EMU_INTEGER_ATOMICS(int)
EMU_INTEGER_ATOMICS(unsigned)
EMU_INTEGER_ATOMICS(unsigned long long)
EMU_COMPARE_AND_SWAP_AS(atomicCAS, false, unsigned short)
EMU_ATOMIC(atomicMin, long long, value < old ? value : old)
EMU_ATOMIC(atomicMax, long long, value > old ? value : old)
EMU_ATOMIC(atomicAnd, long long, (old & value))
EMU_ATOMIC(atomicOr, long long, old | value)
EMU_ATOMIC(atomicXor, long long, old ^ value)
EMU_ATOMIC(atomicSub, int, (unsigned)old - value)
EMU_ATOMIC(atomicSub, unsigned, old - value)
EMU_ATOMIC(atomicInc, unsigned, old >= value ? 0 : old + 1)
EMU_ATOMIC(atomicDec, unsigned, old == 0 || old > value ? value : old - 1)
EMU_ATOMIC(atomicAdd, float, emu::flushed(emu::flushed(old) + emu::flushed(value)))
EMU_ATOMIC(atomicAdd, double, old + value)
EMU_EXCHANGE_OF(float)
#undef EMU_INTEGER_ATOMICS
#undef EMU_COMPARE_AND_SWAP_AS
#undef EMU_EXCHANGE_OF
#undef EMU_IN_EACH_SCOPE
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
