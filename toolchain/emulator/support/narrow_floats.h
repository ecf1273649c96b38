// Converts to and from the binary formats of float and below: TF32, half, bfloat16 and FP8.
#ifndef EMU_NARROW_FLOATS_H
#define EMU_NARROW_FLOATS_H

#include <math.h>
#include <string.h>

#include "base.h"

typedef struct FloatFormat {
    int exponent_bits, fraction_bits;
    bool lacks_infinity; // then its top exponent holds numbers too, and one NaN
} FloatFormat;

static const FloatFormat float_format = {8, 23, false}, tf32_format = {8, 10, false},
                         bfloat_format = {8, 7, false}, half_format = {5, 10, false},
                         e5m2_format = {5, 2, false}, e4m3_format = {4, 3, true};

typedef enum Rounding { TO_NEAREST, TO_NEAREST_AWAY, TO_ZERO, DOWNWARD, UPWARD } Rounding;

double rounded_to_whole(double value, Rounding rounding);

// If it `saturates`, a value that is too large gives the largest finite one.
uint32_t narrowed(double value, FloatFormat format, Rounding rounding, bool saturates);

static inline float widened(uint32_t bits, FloatFormat format) {
    const uint32_t one = 1u << format.fraction_bits, sign = one << format.exponent_bits,
                   magnitude = bits & (sign - 1);
    const int bias = (1 << (format.exponent_bits - 1)) - 1;
    uint32_t pattern = (magnitude << (23 - format.fraction_bits)) + ((uint32_t)(127 - bias) << 23);
    if (magnitude >= sign - (format.lacks_infinity ? 1 : one))
        pattern = magnitude == sign - one ? 0x7F800000 : 0x7FFFFFFF;
    float value;
    memcpy(&value, &pattern, sizeof value);
    if (magnitude < one && bias != 127) value = (float)magnitude / (float)(one << (bias - 1));
    return bits & sign ? -value : value;
}

#endif
