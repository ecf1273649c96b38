// The instrumented pass is compiled with -fsanitize=thread, which makes the compiler call these
// functions at each access. They stand in for libtsan.
#include <string.h>

#include "accesses.h"
#include "device/threads/call_stack.h"

void __tsan_init(void) {}
void __tsan_ignore_thread_begin(void) {}
void __tsan_ignore_thread_end(void) {}

static AccessKind volatile_read(void) {
    if (!current_stack) return ACCESS_VOLATILE_READ;
    current_stack->polls++;
    return current_stack->top->only_waits ? ACCESS_POLL : ACCESS_VOLATILE_READ;
}

#define ACCESS_HOOK(name, bytes, kind)                                                             \
    void name(void *address) {                                                                     \
        access_observe(address, bytes, kind, CALLER);                                              \
    }
#define ACCESS_HOOKS_AS(start, bytes)                                                              \
    ACCESS_HOOK(start##read##bytes, bytes, ACCESS_READ)                                            \
    ACCESS_HOOK(start##write##bytes, bytes, ACCESS_WRITE)                                          \
    ACCESS_HOOK(start##volatile_read##bytes, bytes, volatile_read())                               \
    ACCESS_HOOK(start##volatile_write##bytes, bytes, ACCESS_VOLATILE_WRITE)
#define ACCESS_HOOKS(bytes)                                                                        \
    ACCESS_HOOKS_AS(__tsan_, bytes) ACCESS_HOOKS_AS(__tsan_unaligned_, bytes)
ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)
ACCESS_HOOK(__tsan_vptr_read, sizeof(void *), ACCESS_READ)
ACCESS_HOOK(__tsan_vptr_update, sizeof(void *), ACCESS_WRITE)

void __tsan_read_range(void *address, size_t bytes) {
    if (bytes) access_observe(address, bytes, ACCESS_READ, CALLER);
}

void __tsan_write_range(void *address, size_t bytes) {
    if (bytes) access_observe(address, bytes, ACCESS_WRITE, CALLER);
}

// ladder-cc points the instrumented pass's calls of the C library's functions at these.
void *emu_checked_memmove(void *to, const void *from, size_t bytes) {
    if (bytes) access_observe(from, bytes, ACCESS_READ, CALLER);
    if (bytes) access_observe(to, bytes, ACCESS_WRITE, CALLER);
    return memmove(to, from, bytes);
}

void *emu_checked_memset(void *to, int byte, size_t bytes) {
    if (bytes) access_observe(to, bytes, ACCESS_WRITE, CALLER);
    return memset(to, byte, bytes);
}

#define ALIAS_OF(function) __attribute__((alias(#function)))
void *emu_checked_memcpy(void *to, const void *from, size_t bytes) ALIAS_OF(emu_checked_memmove);
void *__tsan_memcpy(void *to, const void *from, size_t bytes) ALIAS_OF(emu_checked_memmove);
void *__tsan_memmove(void *to, const void *from, size_t bytes) ALIAS_OF(emu_checked_memmove);
void *__tsan_memset(void *to, int byte, size_t bytes) ALIAS_OF(emu_checked_memset);

void emu_copy_unchecked(void *to, const volatile void *from, size_t bytes) {
    memcpy(to, (const void *)from, bytes);
}

void emu_atomic_result_unused(void) {
    if (current_stack) current_stack->next_atomic_is_blind = true;
}

void emu_atomic_is_on_reals(void) {
    if (current_stack) current_stack->atomic_is_on_reals = true;
}

void emu_check_atomic(const void *address, size_t bytes, EmuAtomic operation) {
    CallStack *stack = current_stack;
    if (!stack) return;
    const AccessKind kind = operation == EMU_COMPARE_AND_SWAP ? ACCESS_COMPARE_AND_SWAP
                            : operation == EMU_EXCHANGE       ? ACCESS_EXCHANGE
                            : stack->next_atomic_is_blind     ? ACCESS_BLIND_ATOMIC
                                                              : ACCESS_ATOMIC;
    stack->next_atomic_is_blind = false;
    access_needs_alignment(address, bytes, CALLER);
    access_observe(address, bytes, kind, CALLER);
    stack->atomic_is_on_reals = false;
}

void emu_check_fence(bool whole_device) {
    if (current_stack) ANNOUNCE_IN(emu_block, fence, whole_device);
}

void emu_check_cast(const void *address, size_t alignment) {
    access_needs_alignment(address, alignment, CALLER);
}

void emu_check_tile(const void *address, size_t row_bytes, size_t alignment) {
    const size_t excess = (uintptr_t)address % alignment;
    if (current_stack && (excess || row_bytes % 16))
        ANNOUNCE(misaligned_tile, excess, row_bytes, CALLER);
}

void emu_name_dynamic_shared(const char *name, EmuType element) {
    if (current_stack) ANNOUNCE(dynamic_shared_named, name, element);
}

void emu_shuffling(char number, size_t bytes) {
    if (current_stack) ANNOUNCE_IN(emu_block, shuffle_reached, number, bytes, CALLER);
}

void emu_async_copy(void *to, const void *from, size_t bytes, size_t zeros) {
    if (current_stack) {
        access_needs_alignment(to, bytes, CALLER);
        access_needs_alignment(from, bytes, CALLER);
        if (zeros < bytes)
            access_observe_by(BY_ASYNC_COPY, from, bytes - zeros, ACCESS_READ, CALLER);
        access_observe(to, bytes, ACCESS_ASYNC_WRITE, CALLER);
        ANNOUNCE_IN(emu_block, async_copy_issued, to, bytes, CALLER);
    }
    memcpy(to, from, bytes - zeros);
    memset((char *)to + bytes - zeros, 0, zeros);
}

void emu_async_commit(void) {
    if (current_stack) ANNOUNCE_IN(emu_block, async_copies_committed);
}

void emu_async_wait(size_t batches_left) {
    if (current_stack) ANNOUNCE_IN(emu_block, async_copies_awaited, batches_left);
}

// The compiler also replaces C++'s own atomics, such as the guard of a static variable, with calls.
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define UPDATE_HOOK(bits, T, name, builtin)                                                        \
    T __tsan_atomic##bits##_##name(T *address, T value) {                                          \
        return builtin(address, value, __ATOMIC_SEQ_CST);                                          \
    }
#define ATOMIC_HOOKS(bits, T)                                                                      \
    UPDATE_HOOK(bits, T, store, __atomic_exchange_n)                                               \
    UPDATE_HOOK(bits, T, exchange, __atomic_exchange_n)                                            \
    UPDATE_HOOK(bits, T, fetch_add, __atomic_fetch_add)                                            \
    UPDATE_HOOK(bits, T, fetch_sub, __atomic_fetch_sub)                                            \
    UPDATE_HOOK(bits, T, fetch_and, __atomic_fetch_and)                                            \
    UPDATE_HOOK(bits, T, fetch_or, __atomic_fetch_or)                                              \
    UPDATE_HOOK(bits, T, fetch_xor, __atomic_fetch_xor)                                            \
    T __tsan_atomic##bits##_load(T *address) {                                                     \
        return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                         \
    }                                                                                              \
    T __tsan_atomic##bits##_compare_exchange_val(T *address, T expected, T value) {                \
        return __sync_val_compare_and_swap(address, expected, value);                              \
    }                                                                                              \
    bool __tsan_atomic##bits##_compare_exchange_strong(T *address, T *expected, T value) {         \
        return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST,      \
                                           __ATOMIC_SEQ_CST);                                      \
    }                                                                                              \
    bool __tsan_atomic##bits##_compare_exchange_weak(T *address, T *expected, T value) {           \
        return __tsan_atomic##bits##_compare_exchange_strong(address, expected, value);            \
    }
// NOLINTEND(bugprone-macro-parentheses)
ATOMIC_HOOKS(8, uint8_t)
ATOMIC_HOOKS(16, uint16_t)
ATOMIC_HOOKS(32, uint32_t)
ATOMIC_HOOKS(64, uint64_t)

void __tsan_atomic_thread_fence(void) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
void __tsan_atomic_signal_fence(void) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}
