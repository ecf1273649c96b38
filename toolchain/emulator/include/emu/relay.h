// The quick way from one thread to the next, with no call of the scheduler.
//
// Neighbouring threads nearly always stop at the same barrier or shuffle, one after the other. So
// the scheduler names that stop, and the last of the ready threads in a row. Until one of them
// stops elsewhere, each switches straight to the next. The scheduler then counts them all at once.
#ifndef EMU_RELAY_H
#define EMU_RELAY_H

#include "core.h"

#if defined(__SANITIZE_ADDRESS__) // which has to hear of each change of stack
#undef EMU_SWITCHES_IN_LINE
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#undef EMU_SWITCHES_IN_LINE
#endif
#endif

namespace emu {

#ifdef EMU_SWITCHES_IN_LINE
constexpr bool can_relay = emu_this_pass != EMU_INSTRUMENTED_PASS;
#else
constexpr bool can_relay = false;
inline void emu_switch(EmuContext *, const EmuContext *) {}
#endif

EMU_UNCHECKED EMU_INLINE bool is_relayed(const char *file, int line, int kind) {
    return __builtin_expect(emu_cursor.thread < emu_cursor.last_in_relay &&
                                emu_cursor.stop.kind == kind && emu_cursor.stop.site.line == line &&
                                emu_cursor.stop.site.file == file,
                            true);
}

EMU_UNCHECKED EMU_INLINE void pass_on() {
    EmuThread *thread = emu_cursor.thread++;
    threadIdx = thread[1].index;
    emu_switch(&thread->context, &thread[1].context);
}

EMU_INLINE void barrier(const char *file, int line) {
    if (can_relay && is_relayed(file, line, EMU_AT_BARRIER))
        pass_on();
    else
        emu_barrier(file, line);
}

EMU_UNCHECKED EMU_INLINE unsigned thread_number() {
    if (can_relay && __builtin_expect(emu_cursor.stepping, true)) return emu_cursor.thread->number;
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

EMU_UNCHECKED EMU_INLINE unsigned block_size() {
    return blockDim.x * blockDim.y * blockDim.z;
}

EMU_UNCHECKED EMU_INLINE unsigned lane() {
    return thread_number() % 32;
}

EMU_INLINE __int64_t warp_operation(EmuWarpOperation operation, unsigned mask, __int64_t value,
                                    unsigned source_lane, EmuSite site) {
    if (!can_relay || !is_relayed(site.file, site.line, operation) || emu_cursor.stop.mask != mask)
        return emu_warp(operation, mask, value, source_lane, site);
    EmuThread *thread = emu_cursor.thread;
    thread->value = value;
    thread->source_lane = source_lane % 32;
    pass_on();
    return thread->value;
}

// A thread that has ended keeps its stack, and waits here to be that thread of the next block.
EMU_UNCHECKED EMU_INLINE bool end_thread() {
    if (!can_relay) return false;
    if (!is_relayed(nullptr, 0, emu_cursor.reached_end ? EMU_HAS_REACHED_END : EMU_HAS_RETURNED))
        return emu_end_thread();
    emu_cursor.reached_end = false;
    pass_on();
    return true;
}

} // namespace emu

#endif
