#include "narrow_floats.h"

double rounded_to_whole(double value, Rounding rounding) {
    switch (rounding) {
    case TO_NEAREST_AWAY: return round(value);
    case TO_ZERO: return trunc(value);
    case DOWNWARD: return floor(value);
    case UPWARD: return ceil(value);
    default: return nearbyint(value);
    }
}

uint32_t narrowed(double value, FloatFormat format, Rounding rounding, bool saturates) {
    const uint32_t one = 1u << format.fraction_bits, top = one << format.exponent_bits,
                   sign = signbit(value) ? top : 0,
                   infinity = top - (format.lacks_infinity ? 1 : one);
    const int least_exponent = 2 - (1 << (format.exponent_bits - 1));
    if (isnan(value)) return top - 1;
    if (isinf(value)) return sign | (infinity - saturates);
    const int exponent = value == 0 ? least_exponent : GREATER(ilogb(value), least_exponent);
    const double magnitude =
        fabs(rounded_to_whole(ldexp(value, format.fraction_bits - exponent), rounding)) +
        (double)(exponent - least_exponent) * one;
    if (magnitude < infinity) return sign | (uint32_t)magnitude;
    const bool stays_finite =
        saturates || rounding == TO_ZERO || rounding == (sign ? UPWARD : DOWNWARD);
    return sign | (infinity - stays_finite);
}

unsigned char emu_to_fp8(double value, bool is_e4m3, bool saturates) {
    return (unsigned char)narrowed(value, is_e4m3 ? e4m3_format : e5m2_format, TO_NEAREST,
                                   saturates);
}

float emu_from_fp8(unsigned char bits, bool is_e4m3) {
    return widened(bits, is_e4m3 ? e4m3_format : e5m2_format);
}
