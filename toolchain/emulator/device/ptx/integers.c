// PTX's arithmetic on integers, and its operations on bits.
#include "state.h"

// The operands after the result. A position or a length has 32 bits, whatever the type.
#define A integer_of(OPERAND(1), TYPE(0))
#define B integer_of(OPERAND(2), TYPE(0))
#define C integer_of(OPERAND(3), TYPE(0))
#define COUNT(i) ((uint32_t)OPERAND(i))
#define BITS (TYPE(0).bits)

static void give(Call *call, Wide result) {
    OPERAND(0) =
        (uint64_t)integer_of((uint64_t)(HAS(sat) ? clamped(result, TYPE(0)) : result), TYPE(0));
}

#define GIVES(function, result)                                                                    \
    void ptx_##function(Call *call) {                                                              \
        give(call, result);                                                                        \
    }

// ---- Sums and products

static bool *carry(void) {
    return &ptx_state_of(emu_block)->carries[own_thread()];
}

// The carry comes from the operands' bits, whether or not they are signed.
static Wide sum(const Call *call, Wide a, int sign, Wide b, bool carry_in) {
    const Wide of_bits =
        (Wide)low_bits((uint64_t)a, BITS) + sign * ((Wide)low_bits((uint64_t)b, BITS) + carry_in);
    if (HAS(cc)) *carry() = of_bits >> BITS != 0;
    return a + sign * (b + carry_in);
}

static Wide product(const Call *call) {
    const Wide whole = (Wide)((unsigned __int128)A * (unsigned __int128)B);
    return HAS(hi) ? integer_of((uint64_t)(whole >> BITS), TYPE(0))
                   : integer_of((uint64_t)whole, TYPE(0));
}

GIVES(integer_add, sum(call, A, 1, B, false))
GIVES(integer_subtract, sum(call, A, -1, B, false))
GIVES(add_with_carry, sum(call, A, 1, B, *carry()))
GIVES(subtract_with_borrow, sum(call, A, -1, B, *carry()))
GIVES(multiply_with_carry, sum(call, product(call), 1, C, *carry()))

void ptx_integer_multiply(Call *call) {
    const bool adds = call->operand_count > 3;
    if (HAS(wide))
        OPERAND(0) = (uint64_t)(A * B) + (adds ? OPERAND(3) : 0);
    else
        give(call, adds ? sum(call, product(call), 1, C, false) : product(call));
}

void ptx_multiply_24_bits(Call *call) {
    const Type short_type = {TYPE(0).kind, 24, 1};
    const Wide whole = integer_of(OPERAND(1), short_type) * integer_of(OPERAND(2), short_type);
    give(call, (HAS(hi) ? whole >> 16 : whole) + (call->operand_count > 3 ? C : 0));
}

// As on a GPU, dividing by zero gives all ones.
GIVES(integer_divide, B ? A / B : -1)
GIVES(remainder, B ? A % B : -1)
GIVES(integer_abs, A < 0 ? -A : A)
GIVES(integer_negate, -A)
GIVES(integer_min, HAS(relu) ? GREATER(LESSER(A, B), 0) : LESSER(A, B))
GIVES(integer_max, HAS(relu) ? GREATER(GREATER(A, B), 0) : GREATER(A, B))
GIVES(absolute_difference, C + (A < B ? B - A : A - B))

static Wide sum_of_products(const Call *call, unsigned terms) {
    const Type left = {TYPE(0).kind, 32 / terms, 1}, right = {TYPE(1).kind, 8, 1};
    Wide total = C;
    for (unsigned i = 0; i < terms; i++)
        total += integer_of(OPERAND(1) >> i * left.bits, left) *
                 integer_of(OPERAND(2) >> (i + 2 * HAS(hi)) * 8, right);
    return total;
}

GIVES(dot_product_of_4, sum_of_products(call, 4))
GIVES(dot_product_of_2, sum_of_products(call, 2))

// ---- Bits

GIVES(and, (A & B))
GIVES(or, A | B)
GIVES(xor, A ^ B)
GIVES(not, ~A)
GIVES(logical_not, A == 0)
GIVES(shift_left, COUNT(2) < BITS ? (uint64_t)A << COUNT(2) : 0)
GIVES(shift_right, A >> LESSER(COUNT(2), BITS))
GIVES(count_ones, __builtin_popcountll((uint64_t)A))

static unsigned bit_length(uint64_t value) {
    return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

GIVES(count_leading_zeros, BITS - bit_length((uint64_t)A))

void ptx_find_bit(Call *call) {
    const unsigned length = bit_length((uint64_t)(A < 0 ? ~A : A));
    OPERAND(0) = HAS(shiftamt) && length ? BITS - length : length - 1;
}

void ptx_reverse_bits(Call *call) {
    uint64_t reversed = 0;
    for (unsigned bit = 0; bit < BITS; bit++)
        reversed = reversed << 1 | (OPERAND(1) >> bit & 1);
    OPERAND(0) = reversed;
}

// Bit i of the table is the result where the three operands' bits spell i.
void ptx_truth_table(Call *call) {
    Wide result = 0;
    for (unsigned i = 0; i < 8; i++)
        if (OPERAND(4) >> i & 1) result |= (i & 4 ? A : ~A) & (i & 2 ? B : ~B) & (i & 1 ? C : ~C);
    give(call, result);
}

static unsigned clamped_or_wrapped(const Call *call, uint32_t count) {
    return HAS(clamp) ? LESSER(count, 32) : count % 32;
}

void ptx_funnel_shift(Call *call) {
    const unsigned by = clamped_or_wrapped(call, COUNT(3));
    give(call, (B << 32 | A) >> (HAS(l) ? 32 - by : by));
}

void ptx_extract_field(Call *call) {
    const unsigned length = LESSER(COUNT(3) % 256, BITS);
    const Wide moved = A >> LESSER(COUNT(2) % 256, BITS);
    give(call, length ? integer_of((uint64_t)moved, (Type){TYPE(0).kind, length, 1}) : 0);
}

void ptx_insert_field(Call *call) {
    const unsigned position = COUNT(3) % 256;
    const uint64_t field = position < BITS ? low_bits(~0ull, COUNT(4) % 256) << position : 0;
    give(call, (OPERAND(2) & ~field) | (OPERAND(1) << position % 64 & field));
}

GIVES(make_mask, low_bits(~0ull, clamped_or_wrapped(call, COUNT(2)))
                     << clamped_or_wrapped(call, COUNT(1)))

void ptx_extend(Call *call) {
    const unsigned length = clamped_or_wrapped(call, COUNT(2));
    give(call, length ? integer_of(OPERAND(1), (Type){TYPE(0).kind, length, 1}) : 0);
}

// Each four bits of the selector choose a byte. Their top bit asks for that byte's sign instead.
void ptx_permute_bytes(Call *call) {
    uint32_t result = 0;
    for (unsigned i = 0; i < 4; i++) {
        const unsigned choice = COUNT(3) >> 4 * i,
                       byte = (uint8_t)((B << 32 | A) >> choice % 8 * 8);
        result |= (choice & 8 ? byte / 128 * 255 : byte) << 8 * i;
    }
    OPERAND(0) = result;
}
