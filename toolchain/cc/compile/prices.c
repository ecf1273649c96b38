#include "prices.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "toolchain/support/text.h"

typedef struct Price {
    const char *names;
    unsigned char of[EMU_INDEX_INSTRUCTIONS + 1]; // floats, doubles, specials, integers, indices
} Price;

// The counts are those of the usual path through the code that nvcc makes for sm_90.
static const Price functions[] = {
    {"sinf cosf sinpif cospif", {11, 0, 1, 10}},
    {"sincosf sincospif tanf", {20, 0, 2, 10}},
    {"expf exp10f", {7, 0, 1}},
    {"exp2f rsqrtf emu_rsqrtf __fdividef", {2, 0, 1}},
    {"emu_fast_expf emu_fast_exp10f emu_fast_logf emu_fast_log2f emu_fast_log10f", {2, 0, 1}},
    {"emu_fast_sinf emu_fast_cosf emu_fast_tanhf", {1, 0, 1}},
    {"emu_fast_sincosf emu_fast_tanf emu_fast_powf", {3, 0, 2}},
    {"logf log2f log10f log1pf expm1f", {18, 0, 0, 6}},
    {"tanhf sinhf coshf erff atanf asinf acosf cbrtf hypotf", {16, 0, 2, 2}},
    {"powf atan2f fmodf erfcf tgammaf lgammaf normcdff", {48, 0, 2, 20}},
    {"sqrtf emu_sqrtf", {5, 0, 1, 3}},
    {"floorf ceilf truncf rintf roundf nearbyintf", {0, 0, 1}},
    {"fmaf __fmaf_rn __fadd_rn __fmul_rn fminf fmaxf emu_fminf emu_fmaxf __saturatef", {1}},
    {"sin cos exp exp2 log log2 log10 tanh erf atan asin acos", {0, 22, 1, 16}},
    {"pow sincos tan atan2 fmod", {0, 70, 2, 40}},
    {"sqrt rsqrt", {0, 8, 1, 5}},
    {"fma fmin fmax floor ceil emu_unflushed", {0, 1}},
    {"min max abs __umulhi __mulhi __dp4a __byte_perm __funnelshift_l __funnelshift_r",
     {0, 0, 0, 1}},
    {"__popc __popcll __clz __ffs __brev", {0, 0, 1}},
    {"curand curand_uniform", {1, 0, 1, 8}},
    {"curand_normal", {25, 0, 3, 14}},
};

// ARM's names end here with the width of their first register: see name_with_width.
// Sums and products of 64-bit integers are left out, since nearly all of them make addresses.
static const Price instructions[] = {
    {"comiss minss maxss fcmpe.s", {1}},
    {"comisd minsd maxsd fcmpe.d", {0, 1}},
    {"divss fdiv.s", {6, 0, 1, 2}},
    {"divsd fdiv.d", {0, 8, 1, 5}},
    {"sqrtss fsqrt.s", {5, 0, 1, 3}},
    {"sqrtsd fsqrt.d", {0, 8, 1, 5}},
    {"cvtsi2ssl cvtsi2ssq cvtsi2ss scvtf.s ucvtf.s", {0, 0, 0, 1}},
    {"cvtsi2sdl cvtsi2sdq cvtsi2sd cvttss2si cvttss2sil cvttss2siq cvttsd2si cvttsd2sil "
     "cvtss2sd cvtsd2ss scvtf.d ucvtf.d fcvtzs.w fcvtzu.w fcvt.s fcvt.d",
     {0, 0, 1}},
    {"divl idivl sdiv.w udiv.w", {0, 0, 1, 8}},
    {"divq idivq sdiv.x udiv.x", {0, 0, 3, 70}},
    {"xorl orl andl notl shrl sarl shrq xorq roll rorl eor.w orr.w and.w lsr.w asr.w lsr.x eor.x",
     {0, 0, 0, 1}},
    {"addl subl imull leal sall shll cmpl add.w adds.w sub.w subs.w mul.w smull.x lsl.w cmp.w",
     {0, 0, 0, 0, 1}},
};

static bool charge(Bill *bill, const Price *prices, size_t count, const char *name) {
    for (const Price *price = prices; price < prices + count; price++) {
        if (!is_one_of(name, price->names)) continue;
        for (size_t kind = 0; kind < COUNT_OF(price->of); kind++)
            bill->of[kind] += price->of[kind];
        return true;
    }
    return false;
}

// "fmul s0, s1, s2" gives "fmul.s". x86 has the width in the name already.
static const char *name_with_width(const char *name, const char *operands) {
    const bool is_arm = *operands && strchr("sdwx", *operands) && strchr("0123456789", operands[1]);
    return is_arm ? format("%s.%c", name, *operands) : name;
}

// The sanitizers test alignment, and combine the flags of their other tests. x ^ x is only a zero.
static bool is_overhead(const Bill *bill, const char *name, const char *operands) {
    const char *comma = strchr(operands, ',');
    if (equal(name, "xorl") && comma)
        return strncmp(operands, comma + 2, (size_t)(comma - operands)) == 0;
    if (!is_one_of(name, "andl orl and.w orr.w")) return false;
    return starts_with(bill->last_name, "set") || starts_with(bill->last_name, "cset") ||
           is_one_of(bill->last_name, "movq andl and.w");
}

// As in i % 4 and i / 4, which nvcc works out in an unrolled loop. Its sign takes a shift by 31.
static bool splits_an_index(const char *name, const char *operands) {
    const char *last = strrchr(operands, ' '), *constant = *operands == '$' ? operands + 1 : last ?: "";
    const long number = strtol(constant + strspn(constant, " #"), NULL, 0);
    if (is_one_of(name, "andl and.w")) return number > 0 && number < 128;
    return is_one_of(name, "sarl shrl asr.w lsr.w") &&
           (number >= 27 || (number <= 7 && !strstr(operands, "%cl")));
}

void bill_instruction(Bill *bill, const char *name, const char *operands) {
    if (starts_with(name, "mov") && !equal(name, "movq")) { // most lines, so the quick way
        bill->has_widened = ends_with(name, "bl") || ends_with(name, "wl");
        *bill->last_name = '\0';
        return;
    }
    // Only the special units convert a char or a short to a real.
    if (bill->has_widened && starts_with(name, "cvtsi2ss")) name = "cvtsi2sd";
    bill->has_widened &= equal(name, "pxor");
    name = name_with_width(name, operands);
    const bool multiplies = is_one_of(name, "mulss mulsd fmul.s fmul.d"),
               adds = is_one_of(name, "addss subss addsd subsd fadd.s fsub.s fadd.d fsub.d");
    if (starts_with(name, "vfmadd") || starts_with(name, "fmadd.")) {
        bill->of[EMU_FUSED_INSTRUCTIONS]++;
        bill->of[ends_with(name, "d") ? EMU_DOUBLE_INSTRUCTIONS : EMU_FLOAT_INSTRUCTIONS]++;
    } else if (adds && bill->products) {
        bill->products--;
        bill->of[EMU_FUSED_INSTRUCTIONS]++;
    } else if (adds || multiplies) {
        bill->products += multiplies;
        bill->of[ends_with(name, "d") ? EMU_DOUBLE_INSTRUCTIONS : EMU_FLOAT_INSTRUCTIONS]++;
    } else if (!is_overhead(bill, name, operands)) {
        charge(bill, instructions, COUNT_OF(instructions),
               splits_an_index(name, operands) ? "addl" : name);
    }
    snprintf(bill->last_name, sizeof bill->last_name, "%.7s", name);
}

// "_ZL6__sinff" gives "__sinf".
static const char *plain_name(const char *symbol) {
    if (!starts_with(symbol, "_Z")) return symbol;
    char *name;
    const long length = strtol(symbol + 2 + (symbol[2] == 'L'), &name, 10);
    return format("%.*s", (int)length, name);
}

// Any other function is the program's own, and has its own bills.
void bill_call(Bill *bill, const char *symbol) {
    const char *name =
        starts_with(symbol, "_ZN3emu10arithmetic8to_whole") ? "rintf" : plain_name(symbol);
    if (starts_with(name, "fma") && !starts_with(name, "fmax")) bill->of[EMU_FUSED_INSTRUCTIONS]++;
    charge(bill, functions, COUNT_OF(functions), name);
}

// One instruction does both halves of a pair, unless a special unit has to.
void bill_marked(Bill *bill, const char *kind) {
    const bool is_first_half = bill->pair_follows;
    bill->pair_follows = equal(kind, "pair");
    if (equal(kind, "special")) {
        bill->of[EMU_SPECIAL_INSTRUCTIONS]++;
        bill->of[EMU_FLOAT_INSTRUCTIONS] += 2;
    } else if (!is_first_half && !bill->pair_follows) {
        bill->of[EMU_FLOAT_INSTRUCTIONS]++;
        bill->of[EMU_FUSED_INSTRUCTIONS] += equal(kind, "fused");
    }
}
