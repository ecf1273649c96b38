// The checking build is compiled with -fsanitize=thread,bounds,alignment, which makes the compiler
// call these functions around each access. They stand in for libtsan and libubsan.
#include <stdlib.h>
#include <string.h>

#include "block.h"
#include "diagnosis.h"
#include "sanitizer.h"

#define CALLER __builtin_return_address(0)

void __tsan_init(void) {
    sanitizer_enable();
}
void __tsan_func_exit(void) {}
void __tsan_ignore_thread_begin(void) {}
void __tsan_ignore_thread_end(void) {}

void __tsan_func_entry(void *caller) {
    (void)caller;
}

#define ACCESS_HOOK(name, bytes, kind)                                                             \
    void name(void *address) {                                                                     \
        sanitizer_check(address, bytes, kind, CALLER);                                             \
    }
#define ACCESS_HOOKS(bytes)                                                                        \
    ACCESS_HOOK(__tsan_read##bytes, bytes, ACCESS_READ)                                            \
    ACCESS_HOOK(__tsan_write##bytes, bytes, ACCESS_WRITE)                                          \
    ACCESS_HOOK(__tsan_unaligned_read##bytes, bytes, ACCESS_READ)                                  \
    ACCESS_HOOK(__tsan_unaligned_write##bytes, bytes, ACCESS_WRITE)
ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)
ACCESS_HOOK(__tsan_vptr_read, sizeof(void *), ACCESS_READ)
ACCESS_HOOK(__tsan_vptr_update, sizeof(void *), ACCESS_WRITE)

void __tsan_read_range(void *address, size_t bytes) {
    sanitizer_check(address, bytes, ACCESS_READ, CALLER);
}

void __tsan_write_range(void *address, size_t bytes) {
    sanitizer_check(address, bytes, ACCESS_WRITE, CALLER);
}

void emu_check_atomic(const void *address, size_t bytes, bool is_swap) {
    if ((uintptr_t)address % bytes)
        sanitizer_check_alignment(address, bytes, diagnosis_code(CALLER).text);
    sanitizer_check(address, bytes, is_swap ? ACCESS_SWAP : ACCESS_ATOMIC, CALLER);
}

void emu_check_cast(const void *address, size_t alignment) {
    if (emu_block && (uintptr_t)address % alignment)
        sanitizer_check_alignment(address, alignment, diagnosis_code(CALLER).text);
}

// The compiler also replaces the host's own atomics, such as std::atomic, with calls.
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

// These records are laid out by the compiler.
typedef struct TypeRecord {
    uint16_t kind, bits_log2_and_sign;
    char name[];
} TypeRecord;

typedef struct PlaceRecord {
    const char *file;
    uint32_t line, column;
} PlaceRecord;

typedef struct BoundsRecord {
    PlaceRecord place;
    const TypeRecord *array, *index;
} BoundsRecord;

typedef struct AlignmentRecord {
    PlaceRecord place;
    const TypeRecord *type;
    uint8_t alignment_log2;
} AlignmentRecord;

void __ubsan_handle_out_of_bounds(const BoundsRecord *record, uintptr_t index) {
    if (!emu_block) return;
    const bool is_int = record->index->bits_log2_and_sign == (5 << 1 | 1);
    diagnosis_begin("out of bounds in an array", diagnosis_code(CALLER).text, threadIdx);
    diagnosis_say("The index is %lld, in an array of type %s.",
                  is_int ? (int)index : (long long)index, record->array->name);
    diagnosis_end("An array of n elements has the indices 0 to n - 1.");
}

void __ubsan_handle_type_mismatch_v1(const AlignmentRecord *record, const void *address) {
    if (emu_block)
        sanitizer_check_alignment(address, (size_t)1 << record->alignment_log2,
                                  diagnosis_code(CALLER).text);
}

// ladder-cc points the program's calls of the C library's functions at these.
void *emu_checked_memmove(void *to, const void *from, size_t bytes) {
    sanitizer_check(from, bytes, ACCESS_READ, CALLER);
    sanitizer_check(to, bytes, ACCESS_WRITE, CALLER);
    return memmove(to, from, bytes);
}

void *emu_checked_memset(void *to, int byte, size_t bytes) {
    sanitizer_check(to, bytes, ACCESS_WRITE, CALLER);
    return memset(to, byte, bytes);
}

#define ALIAS_OF(function) __attribute__((alias(#function)))
void *emu_checked_memcpy(void *to, const void *from, size_t bytes) ALIAS_OF(emu_checked_memmove);
void *__tsan_memcpy(void *to, const void *from, size_t bytes) ALIAS_OF(emu_checked_memmove);
void *__tsan_memmove(void *to, const void *from, size_t bytes) ALIAS_OF(emu_checked_memmove);
void *__tsan_memset(void *to, int byte, size_t bytes) ALIAS_OF(emu_checked_memset);

// In a kernel, malloc and new give device memory.
void *emu_checked_malloc(size_t bytes) {
    if (!emu_block) return malloc(bytes);
    void *pointer = NULL;
    cudaMalloc(&pointer, bytes);
    return pointer;
}

void emu_checked_free(void *pointer) {
    sanitizer_check(pointer, pointer != NULL, ACCESS_WRITE, CALLER);
    if (emu_block)
        cudaFree(pointer);
    else
        free(pointer);
}

void *host_new(size_t bytes) __asm__("_Znwm");

void *emu_checked_new(size_t bytes) {
    return emu_block ? emu_checked_malloc(bytes) : host_new(bytes);
}

void host_delete(void *pointer) __asm__("_ZdlPv");

void emu_checked_delete(void *pointer) {
    if (emu_block)
        emu_checked_free(pointer);
    else
        host_delete(pointer);
}

void *emu_checked_new_array(size_t bytes) ALIAS_OF(emu_checked_new);
void emu_checked_delete_array(void *pointer) ALIAS_OF(emu_checked_delete);
void emu_checked_delete_sized(void *pointer) ALIAS_OF(emu_checked_delete);
void emu_checked_delete_array_sized(void *pointer) ALIAS_OF(emu_checked_delete);
