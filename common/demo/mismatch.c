#include "mismatch.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "numbers.h"

static Words words_for_element(ElementType type, const void *array, size_t i) {
    const unsigned char *at = (const unsigned char *)array + i * element_bytes(type);
    Words words = {"nothing (never written)"};
    if (element_is_poison(type, at) && type != ELEMENT_BYTE) return words;
    if (type == ELEMENT_INT64 || type == ELEMENT_UNSIGNED64)
        snprintf(words.text, sizeof words.text, type == ELEMENT_INT64 ? "%lld" : "%llu",
                 *(const long long *)at);
    else if (type != ELEMENT_PIXEL)
        snprintf(words.text, sizeof words.text, "%.*g",
                 type == ELEMENT_FLOAT      ? 9
                 : element_bytes(type) == 2 ? 5
                                            : 17,
                 element_value(type, at));
    else if (at[3] == POISON)
        snprintf(words.text, sizeof words.text, "(%d, %d, %d, never written)", at[0], at[1], at[2]);
    else
        snprintf(words.text, sizeof words.text, "(%d, %d, %d, %d)", at[0], at[1], at[2], at[3]);
    return words;
}

static void describe_sum(Mismatch *mismatch, Compared sum) {
    const double got = *(const double *)sum.result, expected = *(const double *)sum.expected;
    if (mismatch->found.unwritten)
        snprintf(mismatch->summary, sizeof mismatch->summary,
                 "the sum takes in a value that was never written");
    else
        snprintf(
            mismatch->summary, sizeof mismatch->summary,
            "got %.15g, expected %.15g: a relative error of %.2g, where rounding explains %.2g",
            got, expected, mismatch->found.max_error / fabs(expected), sum.tolerance.relative);
}

typedef struct Coordinates {
    char text[144];
} Coordinates;

static Coordinates coordinates_of(Compared arrays, size_t i) {
    const Sides sides = arrays.sides;
    const size_t row = sides.width ? i / sides.width : 0, column = i - row * sides.width;
    Coordinates place;
    if (arrays.type == ELEMENT_PIXEL)
        snprintf(place.text, sizeof place.text, "(%zu, %zu)", column, row);
    else if (sides.heads)
        snprintf(place.text, sizeof place.text, "[%zu], batch %zu, head %zu, row %zu, column %zu",
                 i, row / sides.height / sides.heads, row / sides.height % sides.heads,
                 row % sides.height, column);
    else if (sides.width)
        snprintf(place.text, sizeof place.text, "[%zu], row %zu, column %zu", i, row, column);
    else
        snprintf(place.text, sizeof place.text, "[%zu]", i);
    return place;
}

static void describe_elements(Mismatch *mismatch, Compared arrays) {
    const Comparison *found = &mismatch->found;
    const bool is_picture = arrays.type == ELEMENT_PIXEL;
    char unwritten[96] = "";
    if (found->unwritten == found->wrong)
        strcpy(unwritten, ": they were never written");
    else if (found->unwritten && arrays.type != ELEMENT_BYTE) // one byte in 256 is poison by chance
        snprintf(unwritten, sizeof unwritten, ", and %s of those were never written",
                 words_for_count(found->unwritten).text);
    snprintf(mismatch->summary, sizeof mismatch->summary,
             "%.26s of %.26s %s differ from the CPU's%s", words_for_count(found->wrong).text,
             words_for_count(arrays.count).text, is_picture ? "pixels" : "elements", unwritten);

    for (size_t k = 0; k < found->wrong && k < MISMATCHES_KEPT; k++) {
        const size_t i = found->first_wrong[k], used = strlen(mismatch->first);
        snprintf(mismatch->first + used, sizeof mismatch->first - used,
                 "  at %s: got %s, expected %s\n", coordinates_of(arrays, i).text,
                 words_for_element(arrays.type, arrays.result, i).text,
                 words_for_element(arrays.type, arrays.expected, i).text);
    }
}

Mismatch mismatch_find(Compared compared) {
    Mismatch mismatch = {.found = compare(compared.type, compared.result, compared.expected,
                                          compared.count, compared.tolerance)};
    if (mismatch.found.wrong)
        (compared.type == ELEMENT_SUM ? describe_sum : describe_elements)(&mismatch, compared);
    return mismatch;
}

const char *mismatch_in_full(const Mismatch *mismatch) {
    static char text[sizeof *mismatch];
    const char *first = mismatch->first + strspn(mismatch->first, " ");
    snprintf(text, sizeof text, "%s%s%.*s", mismatch->summary, *first ? "\nThe first is " : "",
             (int)strcspn(first, "\n"), first);
    return text;
}
