// Compares a result with the reference, element by element.
#ifndef LADDER_COMPARE_H
#define LADDER_COMPARE_H

#include <stdbool.h>
#include <stddef.h>

// Four of these are an odd int, a float of 3e38, or a pixel whose alpha is not 255.
enum { POISON = 0x7F, MISMATCHES_KEPT = 5 };

typedef enum ElementType {
    ELEMENT_INT,
    ELEMENT_FLOAT,
    ELEMENT_DOUBLE,
    ELEMENT_BYTE,
    ELEMENT_PIXEL,
    ELEMENT_SUM, // one double, into which the host has added the kernels' floats
    ELEMENT_HALF,
    ELEMENT_BFLOAT16,
    ELEMENT_INT64,
    ELEMENT_UNSIGNED64,
} ElementType;

// How an array is laid out. A list has none of these, and a matrix or a picture only the first.
typedef struct Sides {
    size_t width, height, heads;
} Sides;

// An element may be off by absolute + relative * |expected|.
typedef struct Tolerance {
    double absolute, relative;
} Tolerance;

typedef struct Comparison {
    size_t wrong, unwritten; // the second counts wrong elements that still hold poison
    size_t first_wrong[MISMATCHES_KEPT];
    double max_error; // infinite after a NaN or a wrong alpha
} Comparison;

size_t element_bytes(ElementType type);
double element_value(ElementType type, const void *element);
bool element_is_poison(ElementType type, const void *element);

// For a pixel, the largest difference in a colour.
double element_error(ElementType type, const void *result, const void *expected);

Comparison compare(ElementType type, const void *result, const void *expected, size_t count,
                   Tolerance tolerance);

#endif
