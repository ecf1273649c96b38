// Barriers, fences and warp operations.
#ifndef EMU_SYNC_H
#define EMU_SYNC_H

#include "launch.h"

#define EMU_HERE const char *file = __builtin_FILE(), int line = __builtin_LINE()

EMU_INLINE void __syncthreads(EMU_HERE) {
    emu::barrier(file, line);
}
inline int __syncthreads_count(int vote, EMU_HERE) {
    return emu_voting_barrier(vote, file, line).yes;
}
inline int __syncthreads_and(int vote, EMU_HERE) {
    return !emu_voting_barrier(vote, file, line).no;
}
inline int __syncthreads_or(int vote, EMU_HERE) {
    return !!emu_voting_barrier(vote, file, line).yes;
}

namespace emu {
EMU_INLINE void fence(bool whole_device) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    if (emu_this_pass == EMU_INSTRUMENTED_PASS) emu_check_fence(whole_device);
    emu_maybe_spinning();
}
} // namespace emu

EMU_INLINE void __threadfence() {
    emu::fence(true);
}
EMU_INLINE void __threadfence_block() {
    emu::fence(false);
}
EMU_INLINE void __threadfence_system() {
    emu::fence(true);
}
EMU_INLINE void __nanosleep(unsigned) {
    emu_maybe_spinning();
}
inline long long clock64() {
    return emu_clock_in_kernel();
}
inline void __trap() {
    abort();
}
inline void __brkpt() { // with no debugger, a GPU stops here too
    abort();
}

inline void __syncwarp(unsigned mask = ~0u, EMU_HERE) {
    emu::warp_operation(EMU_SYNC_WARP, mask, 0, 0, {file, line});
}
inline unsigned __activemask(EMU_HERE) {
    return (unsigned)emu::warp_operation(EMU_ACTIVE_MASK, ~0u, 0, 0, {file, line});
}
inline unsigned __ballot_sync(unsigned mask, int vote, EMU_HERE) {
    return (unsigned)emu::warp_operation(EMU_BALLOT, mask, vote, 0, {file, line});
}
inline int __any_sync(unsigned mask, int vote, EMU_HERE) {
    return __ballot_sync(mask, vote, file, line) != 0;
}
inline int __all_sync(unsigned mask, int vote, EMU_HERE) {
    return __ballot_sync(mask, !vote, file, line) == 0;
}

namespace emu {

template <class T> int64_t to_bits(T value) {
    static_assert(sizeof value <= sizeof(int64_t), "a warp exchanges values of up to 8 bytes");
    int64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    return bits;
}

// CUDA has no shuffle of a char, a short or a bool, so those become ints.
template <class T>
using Shuffled =
    typename std::conditional<std::is_integral<T>::value && sizeof(T) < sizeof(int), int, T>::type;

// A `width` below 32 cuts the warp into groups. A lane whose source lies past the end of its
// group, or before the start, keeps its own value.
template <class T> EMU_INLINE T shuffle(unsigned mask, T value, unsigned source, EmuSite site) {
    if (emu_this_pass == EMU_INSTRUMENTED_PASS) emu_shuffling(NumberIn<T>::KIND, sizeof(T));
    const int64_t bits = emu::warp_operation(EMU_SHUFFLE, mask, to_bits(value), source, site);
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}

} // namespace emu

template <class T>
EMU_INLINE emu::Shuffled<T> __shfl_sync(unsigned mask, T value, int source, int width = 32,
                                        EMU_HERE) {
    const unsigned group = emu::lane() & -width;
    return emu::shuffle<emu::Shuffled<T>>(mask, value, group + (source & (width - 1)),
                                          {file, line});
}

template <class T>
EMU_INLINE emu::Shuffled<T> __shfl_up_sync(unsigned mask, T value, unsigned by, int width = 32,
                                           EMU_HERE) {
    const unsigned lane = emu::lane(), step = by % 32;
    return emu::shuffle<emu::Shuffled<T>>(mask, value, lane % width >= step ? lane - step : lane,
                                          {file, line});
}

template <class T>
EMU_INLINE emu::Shuffled<T> __shfl_down_sync(unsigned mask, T value, unsigned by, int width = 32,
                                             EMU_HERE) {
    const unsigned lane = emu::lane(), source = lane + by % 32;
    return emu::shuffle<emu::Shuffled<T>>(
        mask, value, source <= (lane | (width - 1)) ? source : lane, {file, line});
}

template <class T>
EMU_INLINE emu::Shuffled<T> __shfl_xor_sync(unsigned mask, T value, int bits, int width = 32,
                                            EMU_HERE) {
    const unsigned lane = emu::lane(), source = lane ^ (bits & 31);
    return emu::shuffle<emu::Shuffled<T>>(
        mask, value, source <= (lane | (width - 1)) ? source : lane, {file, line});
}

// What GPUs before 2017 had. They act on the lanes that come to the call together. As templates,
// they give way to a program's own.
#define EMU_OLD_SHUFFLE(name)                                                                      \
    template <class T>                                                                             \
    EMU_INLINE emu::Shuffled<T> name(T value, int lane, int width = 32, EMU_HERE) {                \
        return name##_sync(__activemask(file, line), value, lane, width, file, line);              \
    }
#define EMU_OLD_VOTE(T, name)                                                                      \
    template <class = void> EMU_INLINE T name(int vote, EMU_HERE) {                                \
        return name##_sync(__activemask(file, line), vote, file, line);                            \
    }
EMU_OLD_SHUFFLE(__shfl)
EMU_OLD_SHUFFLE(__shfl_up)
EMU_OLD_SHUFFLE(__shfl_down)
EMU_OLD_SHUFFLE(__shfl_xor)
EMU_OLD_VOTE(unsigned, __ballot)
EMU_OLD_VOTE(int, __any)
EMU_OLD_VOTE(int, __all)
#undef EMU_OLD_SHUFFLE
#undef EMU_OLD_VOTE

template <class T> unsigned __match_any_sync(unsigned mask, T value, EMU_HERE) {
    return (unsigned)emu::warp_operation(EMU_MATCH_ANY, mask, emu::to_bits(value), 0, {file, line});
}

template <class T> unsigned __match_all_sync(unsigned mask, T value, int *same, EMU_HERE) {
    *same = (int)emu::warp_operation(EMU_MATCH_ALL, mask, emu::to_bits(value), 0, {file, line});
    return *same ? mask : 0;
}

#define EMU_REDUCTION(name, T, operation)                                                          \
    inline T name(unsigned mask, T value, EMU_HERE) {                                              \
        return (T)emu::warp_operation(operation, mask, value, 0, {file, line});                    \
    }
EMU_REDUCTION(__reduce_add_sync, int, EMU_REDUCE_ADD)
EMU_REDUCTION(__reduce_min_sync, int, EMU_REDUCE_MIN)
EMU_REDUCTION(__reduce_max_sync, int, EMU_REDUCE_MAX)
EMU_REDUCTION(__reduce_add_sync, unsigned, EMU_REDUCE_ADD)
EMU_REDUCTION(__reduce_min_sync, unsigned, EMU_REDUCE_MIN)
EMU_REDUCTION(__reduce_max_sync, unsigned, EMU_REDUCE_MAX)
EMU_REDUCTION(__reduce_and_sync, unsigned, EMU_REDUCE_AND)
EMU_REDUCTION(__reduce_or_sync, unsigned, EMU_REDUCE_OR)
EMU_REDUCTION(__reduce_xor_sync, unsigned, EMU_REDUCE_XOR)
#undef EMU_REDUCTION

#endif
