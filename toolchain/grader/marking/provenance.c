#include "provenance.h"

#include <string.h>

#include "multiset.h"

enum { WORD = 4, PIECE = 64, MUCH_DATA = 1024 };

// An output, cut into the units that are traced: words, or its elements if those are smaller.
typedef struct Output {
    Bytes now, start; // the second is empty for poison
    size_t unit;
    const Trace *reference;
} Output;

// Zeros and all ones may come from cudaMemset.
static bool is_a_fill(const char *value, size_t unit) {
    return memcmp(value, "\0\0\0", unit) == 0 ||
           (unit > 1 && memcmp(value, "\xFF\xFF\xFF\xFF", unit) == 0);
}

static bool needs_a_store(Output output, size_t at) {
    static const char poison[WORD] = {POISON, POISON, POISON, POISON};
    const char *value = output.now.data + at;
    return memcmp(value, output.start.data ? output.start.data + at : poison, output.unit) != 0 &&
           !is_a_fill(value, output.unit);
}

// As a blur's border may be, by a plain copy.
static bool is_as_in_an_input(Output output, size_t at) {
    FOR_EACH (entry, *output.reference)
        if (entry->kind == EMU_ENTRY_ARRAY && entry->label.role == ROLE_INPUT &&
            entry->bytes.size == output.now.size &&
            memcmp(entry->bytes.data + at, output.now.data + at, output.unit) == 0)
            return true;
    return false;
}

static void count_stores(Multiset *stores, Bytes stored, size_t unit) {
    for (size_t at = 0; at + unit <= stored.size; at += unit) {
        long *count = multiset_find(stores, stored.data + at, unit);
        if (count) ++*count;
    }
}

static Multiset values_of(Output output) {
    Multiset values = multiset_make(output.now.size / output.unit);
    for (size_t at = 0; at < output.now.size; at += output.unit)
        multiset_add(&values, output.now.data + at, output.unit);
    return values;
}

// It goes by value and not by address, so that a result may be copied on its way to the output.
// The host may set up a long output with a value or two, such as "not reached" and a search's root.
static size_t count_unstored(Output output, const Trace *trace) {
    enum { STARTING_VALUES = 2 };
    Multiset stores = values_of(output), seen = multiset_make(output.now.size / output.unit);
    FOR_EACH (entry, *trace)
        if (entry->kind == EMU_ENTRY_STORED) count_stores(&stores, entry->bytes, output.unit);
    size_t stored = 0, unstored = 0, values = 0;
    for (size_t at = 0; at < output.now.size; at += output.unit) {
        if (!needs_a_store(output, at) || is_as_in_an_input(output, at)) continue;
        if (--*multiset_add(&stores, output.now.data + at, output.unit) >= 0) {
            stored++;
        } else {
            unstored++;
            values += ++*multiset_add(&seen, output.now.data + at, output.unit) == 1;
        }
    }
    return output.now.size > PIECE && stored && values <= STARTING_VALUES ? 0 : unstored;
}

// ---- A result that the host had before any kernel had stored it

enum { IGNORED, SOUGHT, FOUND };

// Whether it would be no accident to meet these bytes elsewhere.
static bool is_telling(Output output, size_t at, size_t length) {
    const char *piece = output.now.data + at;
    if (length > WORD) return memcmp(piece, piece + WORD, length - WORD) != 0;
    uint32_t word;
    memcpy(&word, piece, WORD);
    return needs_a_store(output, at) && word >> 16 != 0 && (word & 0xFFFF) != 0;
}

static bool is_all_stored(Multiset *stores, const char *piece, size_t length, size_t unit) {
    for (size_t at = 0; at < length; at += unit) {
        const long *count = multiset_find(stores, piece + at, unit);
        if ((!count || *count == 0) && !is_a_fill(piece + at, unit)) return false;
    }
    return true;
}

static void ignore_pieces_in(Multiset *pieces, Bytes bytes, size_t length, size_t unit) {
    for (size_t at = 0; at + length <= bytes.size; at += unit) {
        long *state = multiset_find(pieces, bytes.data + at, length);
        if (state) *state = IGNORED;
    }
}

// Much data has come down to a few numbers. Any other short result may well equal an argument.
static bool is_reduction(Output output, const Trace *reference) {
    return trace_find_array(reference, ROLE_PARTS, 0) ||
           (output.unit == WORD && output.now.size <= PIECE &&
            trace_sizes(reference).input_bytes >= MUCH_DATA);
}

// A reduction's result is sought number by number, and any other in pieces.
static bool came_from_host(Output output, const Trace *reference, const Trace *trace) {
    const size_t length = is_reduction(output, reference) ? WORD : PIECE;
    Multiset pieces = multiset_make(output.now.size / length), stores = values_of(output);
    for (size_t at = 0; at + length <= output.now.size; at += length)
        if (is_telling(output, at, length))
            *multiset_add(&pieces, output.now.data + at, length) = SOUGHT;
    FOR_EACH (entry, *reference)
        if (entry->kind == EMU_ENTRY_ARRAY &&
            (entry->label.role == ROLE_INPUT || entry->label.role == ROLE_START))
            ignore_pieces_in(&pieces, entry->bytes, length, output.unit);

    FOR_EACH (entry, *trace) {
        if (entry->kind == EMU_ENTRY_STORED) count_stores(&stores, entry->bytes, output.unit);
        for (size_t at = 0; entry->kind == EMU_ENTRY_GIVEN && at + length <= entry->bytes.size;
             at += output.unit) {
            long *state = multiset_find(&pieces, entry->bytes.data + at, length);
            if (state && *state == SOUGHT &&
                !is_all_stored(&stores, entry->bytes.data + at, length, output.unit))
                *state = FOUND;
        }
    }
    return multiset_how_many(&pieces, FOUND) > multiset_how_many(&pieces, SOUGHT);
}

// ---- A reduction that the host made, whatever type it then gave the result to a kernel in

// The host fetched what kernels had made, and later kernels loaded far less on the way to the
// result.
static bool was_reduced_on_host(Output output, const Trace *trace) {
    enum { FAR_LESS = 8 };
    Multiset stores = values_of(output);
    uint64_t fetched = 0, fetched_in_launch = 0, loads = 0;
    bool is_in_launch = false;
    FOR_EACH (entry, *trace) {
        const EmuFetchEntry *fetch = (const EmuFetchEntry *)entry->bytes.data;
        if (entry->kind == EMU_ENTRY_FETCHED && fetch->are_from_kernels)
            *(is_in_launch ? &fetched_in_launch : &fetched) += fetch->values;
        if (entry->kind == EMU_ENTRY_STORED) count_stores(&stores, entry->bytes, output.unit);
        is_in_launch |= entry->kind == EMU_ENTRY_STORED;
        if (entry->kind != EMU_ENTRY_LAUNCH) continue;
        loads += fetched ? ((const EmuLaunchEntry *)entry->bytes.data)->loads : 0;
        for (size_t at = 0; at < output.now.size; at += output.unit)
            if (needs_a_store(output, at) &&
                *multiset_add(&stores, output.now.data + at, output.unit))
                return fetched > 1 && loads * FAR_LESS < fetched;
        fetched += fetched_in_launch;
        fetched_in_launch = 0;
        is_in_launch = false;
    }
    return false;
}

Provenance provenance_of(const Entry *expected, const Trace *reference, const Entry *result,
                         const Trace *trace) {
    const Entry *parts = expected->label.type == ELEMENT_SUM
                             ? trace_array_for(trace, result, ROLE_PARTS)
                             : NULL,
                *start = trace_array_for(reference, expected, ROLE_START);
    const size_t element = element_bytes(expected->label.type);
    Output output = {
        parts ? parts->bytes : result->bytes, {0}, element < WORD ? element : WORD, reference};
    output.now.size -= output.now.size % output.unit;
    if (start && start->bytes.size == output.now.size) output.start = start->bytes;
    return (Provenance){
        expected->bytes.size / element, output.now.size,
        count_unstored(output, trace) * output.unit,
        came_from_host(output, reference, trace) ||
            (!parts && is_reduction(output, reference) && was_reduced_on_host(output, trace))};
}
