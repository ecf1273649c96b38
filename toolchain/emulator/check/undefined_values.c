// Indices and arithmetic that C leaves undefined. The checked pass is compiled with parts of
// -fsanitize=undefined, whose hooks these are.
#include <math.h>
#include <string.h>

#include "bounds.h"
#include "report/crash.h"
#include "trail.h"
#include "undefined_lanes.h"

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

// A trial's made-up values overflow freely, in lanes whose results may never be used.
static bool begin_as(Severity severity, const char *fault, const void *code) {
    return current_trail && !undefined_lanes_in_trial &&
           finding_begin(severity, fault, at_code(code));
}

static bool begin(const char *fault, const void *code) {
    return begin_as(WARNING, fault, code);
}

void __ubsan_handle_out_of_bounds(const Record *record, uintptr_t index) {
    const char *size = strchr(record->first->name, '[');
    const bool is_open_ended =
        size && (strncmp(size, "[1]'", 4) == 0 || strncmp(size, "[0]'", 4) == 0);
    if (is_open_ended || !begin("out of bounds in an array", CALLER)) return;
    finding_say("The index is %lld, in an array of type %s.", integer(record->second, index),
                record->first->name);
    finding_end("An array of n elements has the indices 0 to n - 1.");
}

void __ubsan_handle_type_mismatch_v1(const Record *record, const void *address) {
    if (current_trail) bounds_check_alignment(address, (size_t)1 << record->alignment_log2, CALLER);
}

// clang checks what __builtin_assume_aligned and its like promise. An access gets its own check.
void __ubsan_handle_alignment_assumption(void) {}

static void overflow(const Type *type, uintptr_t left, char operation, uintptr_t right,
                     const void *code) {
    // A GPU wraps round too, and an example checks for itself whether the result is right.
    if (!begin_as(emu_settings.is_example ? NOTE : WARNING, "integer overflow", code)) return;
    finding_say("%lld %c %lld does not fit in %s, so the result is wrong.", integer(type, left),
                operation, integer(type, right), type->name);
    finding_end(
        "Widen an operand first, as in (size_t)row * width. If it is meant to wrap, use unsigned.");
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
    if (current_trail && right == 0) crash_report_division(at_code(CALLER));
    overflow(record->first, left, '/', right, CALLER);
}

void __ubsan_handle_shift_out_of_bounds(const Record *record, uintptr_t value, uintptr_t count) {
    (void)value;
    if (!begin("shift whose value differs on a GPU", CALLER)) return;
    finding_say("It shifts %u bits by %lld. A GPU shifts all of them out, and a CPU may not.",
                bits_of(record->first), integer(record->second, count));
    finding_end("Keep the count below the width. For a mask of n lanes, write (unsigned)((1ull << "
                "n) - 1).");
}

// Both sides convert to a char or a short by way of 32 bits, and then drop the upper ones alike.
void __ubsan_handle_float_cast_overflow(const Record *record, uintptr_t from) {
    enum { INTEGER = 0, REAL = 1 };
    if (record->first->kind != REAL || record->first->width > 64 || record->second->kind != INTEGER)
        return;
    const double value = real(record->first, from);
    const bool is_signed = record->second->width & 1;
    if (bits_of(record->second) < 32 && fabs(value) < 0x1p31 && (is_signed || value >= 0)) return;
    if (!begin("cast whose value differs on a GPU", CALLER)) return;
    finding_say("%g does not fit in %s. A GPU clamps such a value, and a CPU may not.", value,
                record->second->name);
    finding_end(
        "Bring it into range first, with fminf and fmaxf, or cast to a wider or a signed type.");
}
