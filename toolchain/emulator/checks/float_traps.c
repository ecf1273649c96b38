// Has the processor trap when an instrumented block's arithmetic makes a NaN or an infinity, so
// that all other arithmetic costs nothing. Only x86-64 has such traps.
#include "device/threads/block.h"
#include "device/threads/crash.h"

#ifdef __x86_64__
#include <math.h>
#include <string.h>
#include <ucontext.h>

#include "device/instrumentation/maths_hooks.h"
#include "page_fault.h"
#include "support/modules.h"

// The bits of the MXCSR register that mask an invalid operation, a division by zero and overflow.
enum { MASKS = 1 << 7 | 1 << 9 | 1 << 10, SIMD_EXCEPTION = 19 };

// Each costs some microseconds.
static int traps_left = 20000;
static _Thread_local bool is_stepping;

static bool is_wanted(void) {
    return is_observed() && !is_under_debugger();
}

static void arm(uint64_t number, uint64_t sample_weight) {
    (void)number, (void)sample_weight;
    if (traps_left > 0) __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() & ~MASKS);
}

static void disarm(void) {
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | MASKS);
}

// The operand that a ModRM byte and what follows it name. `rex` widens the registers' numbers.
static const void *second_operand(const mcontext_t *machine, const uint8_t *at, unsigned rex) {
    static const int registers[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                    REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                    REG_R12, REG_R13, REG_R14, REG_R15};
    const unsigned mode = *at >> 6, has_index = (*at & 7) == 4, base = at[has_index] & 7;
    if (mode == 3) return &machine->fpregs->_xmm[(*at & 7) | (rex & 1) << 3];
    const unsigned index = has_index ? (at[1] >> 3 & 7) | (rex & 2) << 2 : 4;
    const bool has_no_base = mode == 0 && base == 5;
    const uint8_t *after = at + 1 + has_index;
    int32_t displacement = mode == 1 ? *after - (*after & 0x80) * 2 : 0;
    if (mode == 2 || has_no_base) memcpy(&displacement, after, sizeof displacement);
    uintptr_t address = !has_no_base ? (uintptr_t)machine->gregs[registers[base | (rex & 1) << 3]]
                        : has_index  ? 0
                                     : (uintptr_t)after + sizeof displacement;
    if (index != 4) address += (uintptr_t)machine->gregs[registers[index]] << (at[1] >> 6);
    return (const char *)address + displacement;
}

static double real_at(const void *address, bool is_float) {
    return is_float ? *(const float *)address : *(const double *)address;
}

static void announce(NonFinite what) {
    if (isunordered(what.operands[0], what.operands[1])) return;
    if (!isnan(what.result)) what.result = copysign(INFINITY, what.result);
    ANNOUNCE(non_finite_made, &what);
}

// emu/device_arithmetic.h's vfmadd231, whose operands are all registers. It is told as the product
// or the sum that it stands for.
static void decode_fused(const mcontext_t *machine, const uint8_t *at) {
    const bool is_float = !(at[2] & 0x80);
    const struct _libc_xmmreg *registers = machine->fpregs->_xmm;
    const double a = real_at(&registers[~at[2] >> 3 & 15], is_float),
                 b = real_at(&registers[(at[4] & 7) | (~at[1] >> 2 & 8)], is_float),
                 c = real_at(&registers[(at[4] >> 3 & 7) | (~at[1] >> 4 & 8)], is_float),
                 product = is_float ? (float)(a * b) : a * b;
    const bool is_products = isnan(product) || (isinf(product) && isfinite(a) && isfinite(b));
    announce(is_products ? (NonFinite){"*", 2, {a, b}, product, false}
                         : (NonFinite){"+", 2, {product, c}, product + c, false});
}

// Announces a scalar instruction of SSE. A comparison traps too, but makes nothing.
static void decode(const mcontext_t *machine) {
    const uint8_t *at = (const uint8_t *)machine->gregs[REG_RIP];
    const bool is_float = *at == 0xF3;
    if (!modules_hold_code(at)) return;
    if (at[0] == 0xC4 && at[3] == 0xB9 && at[4] >> 6 == 3) decode_fused(machine, at);
    if (!is_float && *at != 0xF2) return;
    const unsigned rex = *++at >> 4 == 4 ? *at++ : 0;
    if (*at != 0x0F) return;
    const double a = real_at(&machine->fpregs->_xmm[(at[2] >> 3 & 7) | (rex & 4) << 1], is_float),
                 b = real_at(second_operand(machine, at + 2, rex), is_float);
    NonFinite what = {.operand_count = 2, .operands = {a, b}};
    switch (at[1]) {
    case 0x51: what = (NonFinite){"sqrt", 1, {b}, NAN, false}; break;
    case 0x58: what.operation = "+", what.result = a + b; break;
    case 0x59: what.operation = "*", what.result = a * b; break;
    case 0x5A: what = (NonFinite){"float", 1, {b}, b, false}; break;
    case 0x5C: what.operation = "-", what.result = a - b; break;
    case 0x5E: what.operation = "/", what.result = a / b; break;
    default: return;
    }
    announce(what);
}

// The instruction runs again with the traps masked, and on_step then unmasks them.
static void on_trap(void *context) {
    mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    if (!emu_block || machine->gregs[REG_TRAPNO] != SIMD_EXCEPTION) return;
    decode(machine);
    machine->fpregs->mxcsr |= MASKS;
    is_stepping = --traps_left > 0 && fault_set_stepping(context, true);
    crash_resume();
}

static void on_step(void *context) {
    if (!is_stepping) return;
    is_stepping = false;
    fault_set_stepping(context, false);
    ((ucontext_t *)context)->uc_mcontext.fpregs->mxcsr &= ~MASKS;
    crash_resume();
}

LISTENER(.is_wanted = is_wanted, .block_starting = arm, .block_ended = disarm,
         .block_abandoned = disarm, .float_trapped = on_trap, .host_trapped = on_step);
#endif
