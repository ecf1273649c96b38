#include "undefined_behaviour_hooks.h"

#include <string.h>

#include "accesses.h"
#include "device/threads/call_stack.h"
#include "device/threads/crash.h"

// These records are laid out by the compiler.
typedef struct Type {
    uint16_t kind, width; // of an integer: log2 of its bits, and then a bit for its sign
    char name[];
} Type;

typedef struct Record {
    const char *file;
    uint32_t line, column;
    const Type *first;
    union {
        const Type *second;
        uint8_t alignment_log2;
    };
} Record;

static unsigned bits_of(const Type *type) {
    return 1u << (type->width >> 1);
}

static long long integer(const Type *type, uintptr_t value) {
    const unsigned spare = 64 - LESSER(bits_of(type), 64);
    return type->width & 1 ? (long long)(value << spare) >> spare : (long long)value;
}

static double real(const Type *type, uintptr_t value) {
    float single;
    double wide;
    memcpy(&single, &value, sizeof single);
    memcpy(&wide, &value, sizeof wide);
    return type->width == 32 ? single : wide;
}

static void announce(UndefinedBehaviour what, const Type *type, const void *code) {
    what.type = type->name;
    what.code = code;
    if (what.kind != INDEX_OUT_OF_BOUNDS) what.bits = bits_of(type);
    what.is_signed = type->width & 1;
    if (current_stack) ANNOUNCE_IN(emu_block, undefined_behaviour, &what);
}

void __ubsan_handle_out_of_bounds(const Record *record, uintptr_t index) {
    announce((UndefinedBehaviour){INDEX_OUT_OF_BOUNDS, .right = integer(record->second, index)},
             record->first, CALLER);
}

void __ubsan_handle_type_mismatch_v1(const Record *record, const void *address) {
    access_needs_alignment(address, (size_t)1 << record->alignment_log2, CALLER);
}

// clang checks what __builtin_assume_aligned and its like promise. An access gets its own check.
void __ubsan_handle_alignment_assumption(void) {}

static void overflow(const Type *type, uintptr_t left, char operation, uintptr_t right,
                     const void *code) {
    announce((UndefinedBehaviour){SIGNED_OVERFLOW, .left = integer(type, left),
                                  .right = integer(type, right), .operation = operation},
             type, code);
}

void __ubsan_handle_add_overflow(const Record *record, uintptr_t left, uintptr_t right) {
    overflow(record->first, left, '+', right, CALLER);
}

void __ubsan_handle_sub_overflow(const Record *record, uintptr_t left, uintptr_t right) {
    overflow(record->first, left, '-', right, CALLER);
}

void __ubsan_handle_mul_overflow(const Record *record, uintptr_t left, uintptr_t right) {
    overflow(record->first, left, '*', right, CALLER);
}

void __ubsan_handle_negate_overflow(const Record *record, uintptr_t value) {
    overflow(record->first, 0, '-', value, CALLER);
}

// ARM gives 0 for a division by zero, and raises no signal.
void __ubsan_handle_divrem_overflow(const Record *record, uintptr_t left, uintptr_t right) {
    if (current_stack && right == 0) crash_report_division(at_code(CALLER));
    overflow(record->first, left, '/', right, CALLER);
}

void __ubsan_handle_shift_out_of_bounds(const Record *record, uintptr_t value, uintptr_t count) {
    (void)value;
    announce((UndefinedBehaviour){SHIFT_TOO_FAR, .right = integer(record->second, count)},
             record->first, CALLER);
}

void __ubsan_handle_float_cast_overflow(const Record *record, uintptr_t from) {
    enum { INTEGER = 0, REAL = 1 };
    if (record->first->kind == REAL && record->first->width <= 64 &&
        record->second->kind == INTEGER)
        announce((UndefinedBehaviour){CAST_OUT_OF_RANGE, .real = real(record->first, from)},
                 record->second, CALLER);
}
