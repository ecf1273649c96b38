#include "compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1024 };

double element_error(ElementType type, const void *result, const void *expected) {
    if (type == ELEMENT_INT) return fabs((double)*(const int *)result - *(const int *)expected);
    if (type == ELEMENT_FLOAT) {
        const double got = *(const float *)result, wanted = *(const float *)expected;
        return got == wanted ? 0 : isnan(got - wanted) ? INFINITY : fabs(got - wanted);
    }
    const unsigned char *got = result, *wanted = expected;
    int largest = 0;
    for (int colour = 0; colour < 3; colour++)
        if (abs(got[colour] - wanted[colour]) > largest)
            largest = abs(got[colour] - wanted[colour]);
    return got[3] == wanted[3] ? largest : INFINITY;
}

Comparison compare(ElementType type, const void *result, const void *expected, size_t count,
                   double tolerance) {
    static const unsigned char poison[ELEMENT_BYTES] = {POISON, POISON, POISON, POISON};
    const char *got = result, *wanted = expected;
    Comparison found = {0};
    for (size_t start = 0; start < count; start += CHUNK) {
        const size_t end = count - start < CHUNK ? count : start + CHUNK;
        // Equal bytes are equal values, unless they are NaN.
        if (type != ELEMENT_FLOAT &&
            memcmp(got + start * ELEMENT_BYTES, wanted + start * ELEMENT_BYTES,
                   (end - start) * ELEMENT_BYTES) == 0)
            continue;
        for (size_t i = start; i < end; i++) {
            const double error =
                element_error(type, got + i * ELEMENT_BYTES, wanted + i * ELEMENT_BYTES);
            if (error > found.max_error) found.max_error = error;
            if (error <= tolerance) continue;
            if (found.wrong < MISMATCHES_KEPT) found.first_wrong[found.wrong] = i;
            found.wrong++;
            found.unwritten += memcmp(got + i * ELEMENT_BYTES, poison, ELEMENT_BYTES) == 0;
        }
    }
    return found;
}
