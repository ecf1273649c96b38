// PTX's moves, comparisons and conversions.
#include "call.h"

// Either side may be several registers, which share the type's bits.
void ptx_move(Call *call) {
    const unsigned given = operand_length(call, 1), wanted = operand_length(call, 0);
    uint64_t whole = 0;
    for (unsigned i = 0, bits = TYPE(0).bits / given; i < given; i++)
        whole |= low_bits(call->operands[1][i], bits) << i * bits;
    for (unsigned i = 0, bits = TYPE(0).bits / wanted; i < wanted; i++)
        call->operands[0][i] = low_bits(whole >> i * bits, bits);
}

void ptx_select(Call *call) {
    OPERAND(0) = OPERAND(3) ? OPERAND(1) : OPERAND(2);
}

static bool compares(const Call *call, Type type) {
    int order;
    if (is_real(type)) {
        const double a = real_operand(call, OPERAND(1), type, 0),
                     b = real_operand(call, OPERAND(2), type, 0);
        if (isunordered(a, b))
            return HAS(nan) || HAS(equ) || HAS(neu) || HAS(ltu) || HAS(leu) || HAS(gtu) || HAS(geu);
        order = (a > b) - (a < b);
    } else {
        const Wide a = integer_of(OPERAND(1), type), b = integer_of(OPERAND(2), type);
        order = (a > b) - (a < b);
    }
    const bool at_most = HAS(le) || HAS(leu) || HAS(ls), at_least = HAS(ge) || HAS(geu) || HAS(hs),
               differs = HAS(ne) || HAS(neu);
    return HAS(num) || (order < 0   ? differs || at_most || HAS(lt) || HAS(ltu) || HAS(lo)
                        : order > 0 ? differs || at_least || HAS(gt) || HAS(gtu) || HAS(hi)
                                    : at_most || at_least || HAS(eq) || HAS(equ));
}

static bool with_predicate(const Call *call, bool result) {
    if (call->operand_count < 4) return result;
    return HAS(and)  ? result && OPERAND(3)
           : HAS(or) ? result || OPERAND(3)
                     : result != !!OPERAND(3);
}

// A second result, as in p|q, gets the opposite comparison.
void ptx_set_predicate(Call *call) {
    const bool result = compares(call, TYPE(0));
    OPERAND(0) = with_predicate(call, result);
    if (operand_length(call, 0) > 1) call->operands[0][1] = with_predicate(call, !result);
}

void ptx_set(Call *call) {
    const uint64_t truth = is_real(TYPE(0)) ? bits_of(1, TYPE(0), TO_NEAREST, false) : ~0ull;
    OPERAND(0) = with_predicate(call, compares(call, TYPE(1))) ? truth : 0;
}

// A double may lack room for an integer's last bits. One bit then stands for them.
static double as_real(Wide value, const Call *call) {
    const uint64_t size = (uint64_t)(value < 0 ? -value : value),
                   low = size >> 53 ? size % 2048 : 0;
    const double sign = value < 0 ? -1 : 1, high = sign * (double)(size - low);
    const Rounding rounding = rounding_of(call);
    if (TYPE(0).kind != DOUBLE) return sign * (double)((size - low) | (low ? 2048 : 0));
    if (rounding == TO_NEAREST) return high + sign * (double)low;
    return emu_directed('+', (rounding == UPWARD) - (rounding == DOWNWARD), sizeof high, high,
                        sign * (double)low, 0);
}

static uint64_t converted(const Call *call, uint64_t bits, unsigned part) {
    const Type to = TYPE(0), from = TYPE(1);
    if (!is_real(from)) {
        const Wide value = integer_of(bits, from);
        if (is_real(to)) return real_result(call, as_real(value, call), to);
        return (uint64_t)integer_of((uint64_t)(HAS(sat) ? clamped(value, to) : value), to);
    }
    if (from.kind == BFLOAT && to.kind == FLOAT) return low_bits(bits, 16) << 16; // even a NaN
    double value = real_operand(call, bits, from, part);
    if (HAS(rni) || HAS(rzi) || HAS(rmi) || HAS(rpi))
        value = rounded_to_whole(value, rounding_of(call));
    if (is_real(to)) return real_result(call, value, to);
    if (isnan(value)) return from.kind == DOUBLE || to.bits == 64 ? 1ull << (to.bits - 1) : 0;
    return (uint64_t)clamped((Wide)fmax(fmin(value, 0x1p65), -0x1p65), to);
}

// A pair comes from a pair, or from two operands, of which the first is the upper half.
void ptx_convert(Call *call) {
    if (TYPE(0).values == 1) {
        OPERAND(0) = converted(call, OPERAND(1), 0);
        return;
    }
    const bool is_from_two = call->operand_count > 2;
    OPERAND(0) = converted(call, OPERAND(1), !is_from_two) << TYPE(0).bits % 64 |
                 converted(call, OPERAND(1 + is_from_two), 0);
}
