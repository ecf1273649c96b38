// Describes how a result differs from the reference, for a ladder and for the grader.
#ifndef LADDER_MISMATCH_H
#define LADDER_MISMATCH_H

#include "compare.h"

typedef struct Compared {
    ElementType type;
    const void *result, *expected;
    size_t count;
    Sides sides;
    Tolerance tolerance;
} Compared;

typedef struct Mismatch {
    Comparison found;
    char summary[200];                 // empty if the result is right
    char first[MISMATCHES_KEPT * 240]; // a line for each of the first wrong elements
} Mismatch;

Mismatch mismatch_find(Compared compared);

// The summary, and then the first wrong element. It lasts until the next call.
const char *mismatch_in_full(const Mismatch *mismatch);

#endif
