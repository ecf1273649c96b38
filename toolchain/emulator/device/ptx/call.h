// One thread's run of one PTX instruction. Each row of ptx/instructions.h names a function of it.
#ifndef EMU_PTX_CALL_H
#define EMU_PTX_CALL_H

#include "device/threads/warp.h"
#include "events/finding.h"
#include "support/narrow_floats.h"
#include "toolchain/ptx/mnemonic.h"

typedef struct Call {
    const EmuInstruction *instruction;
    const Mnemonic *mnemonic;
    const void *code;
    const void *frame; // emu_ptx's
    unsigned operand_count;
    uint64_t *operands[MOST_OPERANDS]; // each has one value or more, and the first may be a result
} Call;

#define PTX_DECLARE(function, ...) void ptx_##function(Call *call);
PTX_INSTRUCTIONS(PTX_DECLARE)

// Of the function's `call`.
#define HAS(word) (call->mnemonic->has[WORD_##word])
#define TYPE(i) (call->mnemonic->types[i])
#define OPERAND(i) (*call->operands[i])

static inline unsigned operand_length(const Call *call, unsigned i) {
    return (unsigned char)call->instruction->lengths[i];
}

// Its line in the user's own code, even if the instruction is in a library. Slow.
Place call_line(const Call *call);

// For an instruction that a GPU would not run as it is given.
PRINTF_LIKE(4)
_Noreturn void call_refuse(const Call *call, const char *fault, const char *advice,
                           const char *format, ...);

// Waits until the whole warp has given its record, and the collective has run.
void call_with_warp(const Call *call, Collective *collective);

// The running thread's number in its block.
unsigned own_thread(void);

// ---- Values

// Wide enough for any product or sum of two values.
typedef __int128 Wide;

static inline uint64_t low_bits(uint64_t value, unsigned bits) {
    return bits >= 64 ? value : value & ((1ull << bits) - 1);
}

static inline bool is_real(Type type) {
    return type.kind > SIGNED;
}

// One more than the largest value of the type.
static inline Wide end_of(Type type) {
    return (Wide)1 << type.bits >> (type.kind == SIGNED);
}

static inline Wide integer_of(uint64_t bits, Type type) {
    const Wide kept = low_bits(bits, type.bits);
    return kept < end_of(type) ? kept : kept - 2 * end_of(type);
}

static inline Wide clamped(Wide value, Type type) {
    return GREATER(LESSER(value, end_of(type) - 1), type.kind == SIGNED ? -end_of(type) : 0);
}

// Value `part` of those in the register, which may be integers.
static inline double real_of(uint64_t bits, Type type, unsigned part) {
    bits >>= part * type.bits;
    switch (type.kind) {
    case E4M3: return widened((uint32_t)bits, e4m3_format);
    case E5M2: return widened((uint32_t)bits, e5m2_format);
    case HALF: return widened((uint32_t)bits, half_format);
    case BFLOAT: return widened((uint32_t)bits, bfloat_format);
    case TF32: return widened((uint32_t)bits >> 13, tf32_format);
    case FLOAT: return widened((uint32_t)bits, float_format);
    case DOUBLE:
        return (union {
                   uint64_t bits;
                   double value;
               }){bits}
            .value;
    default: return (double)integer_of(bits, type);
    }
}

uint64_t bits_of(double value, Type type, Rounding rounding, bool saturates);
Rounding rounding_of(const Call *call);

// These apply ftz, and sat, relu and the rounding, if the instruction has them.
double real_operand(const Call *call, uint64_t bits, Type type, unsigned part);
uint64_t real_result(const Call *call, double value, Type type);

// What atom, red and their like make of the value in memory.
uint64_t combined(const Call *call, Type type, uint64_t old, uint64_t given);

// ---- Memory

// An address in shared memory has 32 bits, and any other is a pointer.
char *pointer_for(uint64_t address, bool is_shared);

static inline unsigned in_block(unsigned shared_address, unsigned rank) {
    return rank << RANK_SHIFT | shared_address % (1 << RANK_SHIFT);
}

// For the checks.
void call_touches(const Call *call, AccessPath path, const void *start, size_t bytes,
                  AccessKind kind);

// These instructions stop a GPU if they are misaligned, and so are checked in every block.
void require_alignment(const Call *call, const char *what, uint64_t address, size_t alignment);

void update_memory(const Call *call, Type type, char *target, const char *given, size_t bytes);

// A swizzle moves each 16 bytes within a row of so many. With 0 or 16, it moves nothing.
static inline unsigned swizzled(unsigned address, unsigned row_bytes) {
    return row_bytes ? address ^ (address >> 7 & (row_bytes / 16 - 1)) << 4 : address;
}

#endif
