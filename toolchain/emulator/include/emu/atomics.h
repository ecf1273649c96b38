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
// The three scopes share one lambda, since every program pays to compile each.
#define EMU_IN_EACH_SCOPE(name, T, parameters, arguments, kind, next)                              \
    EMU_INLINE T name parameters {                                                                 \
        return emu::atomic(address, kind, [=]([[gnu::unused]] T old) { return (T)(next); });       \
    }                                                                                              \
    EMU_INLINE T name##_block parameters {                                                         \
        return name arguments;                                                                     \
    }                                                                                              \
    EMU_INLINE T name##_system parameters {                                                        \
        emu_host_shares_atomics();                                                                 \
        return name arguments;                                                                     \
    }
#define EMU_OF_KIND(kind, name, T, next)                                                           \
    EMU_IN_EACH_SCOPE(name, T, (T * address, T value), (address, value), kind, next)
#define EMU_ATOMIC(name, T, next) EMU_OF_KIND(EMU_UPDATE, name, T, next)
#define EMU_EXCHANGE_OF(T) EMU_OF_KIND(EMU_EXCHANGE, atomicExch, T, value)
#define EMU_INTEGER_ATOMICS(T)                                                                     \
    EMU_ATOMIC(atomicAdd, T, (unsigned long long)old + value)                                      \
    EMU_ATOMIC(atomicMin, T, value < old ? value : old)                                            \
    EMU_ATOMIC(atomicMax, T, value > old ? value : old)                                            \
    EMU_ATOMIC(atomicAnd, T, (old & value))                                                        \
    EMU_ATOMIC(atomicOr, T, old | value)                                                           \
    EMU_ATOMIC(atomicXor, T, old ^ value)                                                          \
    EMU_EXCHANGE_OF(T)                                                                             \
    EMU_IN_EACH_SCOPE(atomicCAS, T, (T * address, T expected, T value),                            \
                      (address, expected, value), EMU_COMPARE_AND_SWAP,                            \
                      old == expected ? value : old)
// NOLINTEND(bugprone-macro-parentheses)

EMU_INTEGER_ATOMICS(int)
EMU_INTEGER_ATOMICS(unsigned)
EMU_INTEGER_ATOMICS(unsigned long long)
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
#undef EMU_EXCHANGE_OF
#undef EMU_IN_EACH_SCOPE
#undef EMU_ATOMIC
#undef EMU_OF_KIND

EMU_INLINE unsigned short atomicCAS(unsigned short *address, unsigned short expected,
                                    unsigned short value) {
    return emu::atomic(address, EMU_COMPARE_AND_SWAP,
                       [=](unsigned short old) { return old == expected ? value : old; });
}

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
