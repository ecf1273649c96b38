// PTX's arithmetic on reals. It is done in double, and then rounded to the instruction's type.
#include <float.h>

#include "call.h"

uint64_t bits_of(double value, Type type, Rounding rounding, bool saturates) {
    switch (type.kind) {
    case E4M3: return narrowed(value, e4m3_format, rounding, saturates);
    case E5M2: return narrowed(value, e5m2_format, rounding, saturates);
    case HALF: return narrowed(value, half_format, rounding, saturates);
    case BFLOAT: return narrowed(value, bfloat_format, rounding, saturates);
    case TF32: return narrowed(value, tf32_format, rounding, saturates) << 13;
    case FLOAT:
        if (rounding != TO_NEAREST || isnan(value))
            return narrowed(value, float_format, rounding, saturates);
        return (union {
                   float value;
                   uint32_t bits;
               }){(float)value}
            .bits;
    case DOUBLE:
        return (union {
                   double value;
                   uint64_t bits;
               }){value}
            .bits;
    default: return (uint64_t)(int64_t)value;
    }
}

Rounding rounding_of(const Call *call) {
    if (HAS(rz) || HAS(rzi)) return TO_ZERO;
    if (HAS(rm) || HAS(rmi)) return DOWNWARD;
    if (HAS(rp) || HAS(rpi)) return UPWARD;
    return HAS(rna) ? TO_NEAREST_AWAY : TO_NEAREST;
}

static double flushed(const Call *call, double value, Type type) {
    const double least = type.kind == HALF ? 0x1p-14 : type.kind == DOUBLE ? DBL_MIN : FLT_MIN;
    return HAS(ftz) && isless(fabs(value), least) ? copysign(0, value) : value;
}

double real_operand(const Call *call, uint64_t bits, Type type, unsigned part) {
    return flushed(call, real_of(bits, type, part), type);
}

uint64_t real_result(const Call *call, double value, Type type) {
    if (HAS(sat)) value = isgreater(value, 0) ? fmin(value, 1) : 0;
    if (HAS(relu) && signbit(value) && !isnan(value)) value = 0;
    return bits_of(flushed(call, value, type), type, rounding_of(call), HAS(satfinite));
}

typedef double Formula(const Call *call, double a, double b, double c);

static void give_each_part(Call *call, Formula *formula) {
    uint64_t result = 0;
    for (unsigned part = 0; part < TYPE(0).values; part++) {
        double given[3] = {0};
        for (unsigned i = 1; i < call->operand_count && i <= COUNT_OF(given); i++)
            given[i - 1] = real_operand(call, OPERAND(i), TYPE(0), part);
        result |= real_result(call, formula(call, given[0], given[1], given[2]), TYPE(0))
                  << part * TYPE(0).bits;
    }
    OPERAND(0) = result;
}

#define GIVES(function, result)                                                                    \
    static double function##_of(const Call *call, double a, double b, double c) {                  \
        (void)call, (void)b, (void)c;                                                              \
        return result;                                                                             \
    }                                                                                              \
    void ptx_##function(Call *call) {                                                              \
        give_each_part(call, function##_of);                                                       \
    }

// Rounding twice in one direction is the same as rounding once.
static double directed(const Call *call, char operation, double a, double b, double c) {
    const Rounding rounding = rounding_of(call);
    return emu_directed(operation, (rounding == UPWARD) - (rounding == DOWNWARD), sizeof(double), a,
                        b, c);
}

#define ROUNDED(operation, a, b, nearest)                                                          \
    (rounding_of(call) == TO_NEAREST ? (nearest) : directed(call, operation, a, b, c))

GIVES(real_add, ROUNDED('+', a, b, a + b))
GIVES(real_subtract, ROUNDED('+', a, -b, a - b))
GIVES(real_multiply, ROUNDED('*', a, b, (a * b)))
GIVES(real_divide, ROUNDED('/', a, b, a / b))
GIVES(reciprocal, ROUNDED('/', 1, a, 1 / a))
GIVES(square_root, ROUNDED('s', a, 0, sqrt(a)))
GIVES(fused_multiply_add,
      ROUNDED('f', a, b, TYPE(0).kind == FLOAT ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c)))

// A GPU's are approximate, so the last bits may differ.
GIVES(reciprocal_root, 1 / sqrt(a))
GIVES(sine, sin(a))
GIVES(cosine, cos(a))
GIVES(log2, log2(a))
GIVES(exp2, exp2(a))
GIVES(tanh, tanh(a))

static double extreme(const Call *call, double a, double b, bool wants_least) {
    if (isunordered(a, b)) return HAS(NaN) ? NAN : isnan(a) ? b : a;
    return (a == b ? signbit(a) != 0 : a < b) == wants_least ? a : b;
}

GIVES(real_abs, fabs(a))
GIVES(real_negate, -a)
GIVES(real_min, extreme(call, a, b, true))
GIVES(real_max, extreme(call, a, b, false))
GIVES(copy_sign, copysign(b, a))

// PTX counts zero as normal.
void ptx_classify(Call *call) {
    const double a = real_of(OPERAND(1), TYPE(0), 0);
    const bool is_tiny = a != 0 && isless(fabs(a), TYPE(0).kind == DOUBLE ? DBL_MIN : FLT_MIN);
    OPERAND(0) = HAS(finite)       ? isfinite(a) != 0
                 : HAS(infinite)   ? isinf(a) != 0
                 : HAS(number)     ? !isnan(a)
                 : HAS(notanumber) ? isnan(a) != 0
                 : HAS(normal)     ? isfinite(a) && !is_tiny
                                   : is_tiny;
}
