#include "compare.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1024, ALPHA = 3 };

// Poison is 3.4e38 as a float, and more as a double.
static const double SUM_WITH_POISON = 3.3e38;

size_t element_bytes(ElementType type) {
    switch (type) {
    case ELEMENT_BYTE: return 1;
    case ELEMENT_HALF:
    case ELEMENT_BFLOAT16: return 2;
    case ELEMENT_INT:
    case ELEMENT_FLOAT:
    case ELEMENT_PIXEL: return 4;
    default: return 8;
    }
}

// Its 16 bits are a sign, 5 of exponent and 10 of fraction.
static double half_value(uint16_t bits) {
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                        : exponent == 0 ? ldexp(fraction, -24)
                                        : ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 ? -size : size;
}

// It is the top half of a float.
static float bfloat16_value(uint16_t bits) {
    const uint32_t widened = (uint32_t)bits << 16;
    float value;
    memcpy(&value, &widened, sizeof value);
    return value;
}

double element_value(ElementType type, const void *element) {
    switch (type) {
    case ELEMENT_INT: return *(const int *)element;
    case ELEMENT_FLOAT: return *(const float *)element;
    case ELEMENT_DOUBLE:
    case ELEMENT_SUM: return *(const double *)element;
    case ELEMENT_HALF: return half_value(*(const uint16_t *)element);
    case ELEMENT_BFLOAT16: return bfloat16_value(*(const uint16_t *)element);
    case ELEMENT_INT64: return (double)*(const int64_t *)element;
    case ELEMENT_UNSIGNED64: return (double)*(const uint64_t *)element;
    default: return *(const unsigned char *)element;
    }
}

bool element_is_poison(ElementType type, const void *element) {
    const unsigned char *bytes = element;
    if (type == ELEMENT_SUM) {
        const double sum = element_value(type, element);
        return isfinite(sum) && sum > SUM_WITH_POISON;
    }
    return *bytes == POISON && memcmp(bytes, bytes + 1, element_bytes(type) - 1) == 0;
}

double element_error(ElementType type, const void *result, const void *expected) {
    if (type == ELEMENT_INT64 || type == ELEMENT_UNSIGNED64) { // a double would lose the low bits
        const uint64_t sign = (uint64_t)(type == ELEMENT_INT64) << 63,
                       got = *(const uint64_t *)result ^ sign,
                       wanted = *(const uint64_t *)expected ^ sign;
        return (double)(got > wanted ? got - wanted : wanted - got);
    }
    if (type != ELEMENT_PIXEL) {
        const double got = element_value(type, result), wanted = element_value(type, expected);
        return got == wanted ? 0 : isnan(got - wanted) ? INFINITY : fabs(got - wanted);
    }
    const unsigned char *got = result, *wanted = expected;
    int largest = 0;
    for (int colour = 0; colour < ALPHA; colour++)
        if (abs(got[colour] - wanted[colour]) > largest)
            largest = abs(got[colour] - wanted[colour]);
    return got[ALPHA] == wanted[ALPHA] ? largest : INFINITY;
}

static bool is_within(Tolerance tolerance, double error, double expected) {
    return error <= tolerance.absolute ||
           (isfinite(error) && error <= tolerance.absolute + tolerance.relative * fabs(expected));
}

static double float_at(ElementType type, const char *values, size_t i) {
    return type == ELEMENT_FLOAT ? ((const float *)values)[i]
                                 : bfloat16_value(((const uint16_t *)values)[i]);
}

// element_error's largest, several times as fast. Floats seldom match bit for bit.
static double largest_float_error(ElementType type, const char *got, const char *wanted,
                                  size_t count) {
    const size_t size = element_bytes(type);
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        const double error = fabs(float_at(type, got, i) - float_at(type, wanted, i));
        if (!(error <= largest)) // it may be NaN
            largest = fmax(largest, element_error(type, got + i * size, wanted + i * size));
    }
    return largest;
}

Comparison compare(ElementType type, const void *result, const void *expected, size_t count,
                   Tolerance tolerance) {
    const size_t size = element_bytes(type);
    const bool may_be_nan = type != ELEMENT_INT && type != ELEMENT_BYTE && type != ELEMENT_PIXEL;
    const char *got = result, *wanted = expected;
    Comparison found = {0};
    for (size_t start = 0; start < count; start += CHUNK) {
        const size_t end = count - start < CHUNK ? count : start + CHUNK;
        if (!may_be_nan &&
            memcmp(got + start * size, wanted + start * size, (end - start) * size) == 0)
            continue;
        if (type == ELEMENT_FLOAT || type == ELEMENT_BFLOAT16) {
            const double largest =
                largest_float_error(type, got + start * size, wanted + start * size, end - start);
            found.max_error = fmax(found.max_error, largest);
            if (largest <= tolerance.absolute) continue;
        }
        for (size_t i = start; i < end; i++) {
            const double error = element_error(type, got + i * size, wanted + i * size);
            if (error > found.max_error) found.max_error = error;
            if (is_within(tolerance, error, element_value(type, wanted + i * size))) continue;
            if (found.wrong < MISMATCHES_KEPT) found.first_wrong[found.wrong] = i;
            found.wrong++;
            found.unwritten += element_is_poison(type, got + i * size);
        }
    }
    return found;
}
