// Compares a result with the reference, element by element.
#ifndef LADDER_COMPARE_H
#define LADDER_COMPARE_H

#include <stddef.h>

// Four of these are an odd int, a float of 3e38, or a pixel whose alpha is not 255.
enum { POISON = 0x7F, MISMATCHES_KEPT = 5, ELEMENT_BYTES = 4 };

typedef enum ElementType { ELEMENT_INT, ELEMENT_FLOAT, ELEMENT_PIXEL } ElementType;

typedef struct Comparison {
    size_t wrong, unwritten; // the second counts wrong elements that still hold poison
    size_t first_wrong[MISMATCHES_KEPT];
    double max_error; // infinite after a NaN or a wrong alpha
} Comparison;

// For a pixel, the largest difference in a colour.
double element_error(ElementType type, const void *result, const void *expected);

Comparison compare(ElementType type, const void *result, const void *expected, size_t count,
                   double tolerance);

#endif
