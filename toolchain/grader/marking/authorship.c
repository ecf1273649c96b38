#include "authorship.h"

#include <inttypes.h>
#include <string.h>

#include "multiset.h"

enum { WORD = 4, PIECE = 64, MUCH_DATA = 1024, LEAST_THREADS = 5 };

const char *authorship_of_kernels(const Task *task, const Trace *trace) {
    bool has_own = false;
    FOR_EACH_ENTRY (entry, trace) {
        if (entry->kind != EMU_ENTRY_LAUNCH) continue;
        const EmuLaunchEntry *launch = (const EmuLaunchEntry *)entry->bytes.data;
        const bool is_own = equal(launch->file, task->answer);
        if (!is_own && !list_has(&task->may_launch, launch->kernel))
            return format("it launches %s, which is in %s and is not its own kernel",
                          launch->kernel, launch->file);
        has_own |= is_own;
    }
    return has_own ? NULL : "it launched no kernel of its own";
}

// An output, cut into the units that are traced: words, or bytes if that is what it holds.
typedef struct Output {
    Bytes now, start; // the second is empty for poison
    size_t unit;
} Output;

// Zeros and all ones may come from cudaMemset, and what has not changed needs no store.
static bool needs_a_store(Output output, size_t at) {
    static const char poison[WORD] = {POISON, POISON, POISON, POISON}, zeros[WORD],
                      ones[WORD + 1] = "\xFF\xFF\xFF\xFF";
    const char *value = output.now.data + at;
    return memcmp(value, output.start.data ? output.start.data + at : poison, output.unit) != 0 &&
           memcmp(value, zeros, output.unit) != 0 &&
           (output.unit != WORD || memcmp(value, ones, WORD) != 0);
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
static size_t count_unstored(Output output, const Trace *trace) {
    Multiset stores = values_of(output);
    FOR_EACH_ENTRY (entry, trace)
        if (entry->kind == EMU_ENTRY_STORED) count_stores(&stores, entry->bytes, output.unit);
    size_t unstored = 0;
    for (size_t at = 0; at < output.now.size; at += output.unit)
        unstored += needs_a_store(output, at) &&
                    --*multiset_add(&stores, output.now.data + at, output.unit) < 0;
    return unstored;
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
        if (!count || *count == 0) return false;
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
    size_t input_bytes = 0;
    FOR_EACH_ENTRY (entry, reference) {
        if (entry->kind != EMU_ENTRY_ARRAY) continue;
        if (entry->label.role == ROLE_PARTS) return true;
        input_bytes += entry->label.role == ROLE_INPUT ? entry->bytes.size : 0;
    }
    return output.unit == WORD && output.now.size <= PIECE && input_bytes >= MUCH_DATA;
}

// A reduction's result is sought number by number, and any other in pieces.
static bool came_from_host(Output output, const Trace *reference, const Trace *trace) {
    const size_t length = is_reduction(output, reference) ? WORD : PIECE;
    Multiset pieces = multiset_make(output.now.size / length), stores = values_of(output);
    for (size_t at = 0; at + length <= output.now.size; at += length)
        if (is_telling(output, at, length))
            *multiset_add(&pieces, output.now.data + at, length) = SOUGHT;
    FOR_EACH_ENTRY (entry, reference)
        if (entry->kind == EMU_ENTRY_ARRAY &&
            (entry->label.role == ROLE_INPUT || entry->label.role == ROLE_START))
            ignore_pieces_in(&pieces, entry->bytes, length, output.unit);

    FOR_EACH_ENTRY (entry, trace) {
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

static Output output_of(const Entry *result, const Entry *expected, const Trace *reference,
                        const Trace *trace) {
    const Entry *parts = expected->label.type == ELEMENT_SUM
                             ? trace_array_for(trace, result, ROLE_PARTS)
                             : NULL,
                *start = trace_array_for(reference, expected, ROLE_START);
    Output output = {
        parts ? parts->bytes : result->bytes, {0}, expected->label.type == ELEMENT_BYTE ? 1 : WORD};
    output.now.size -= output.now.size % output.unit;
    if (start && start->bytes.size == output.now.size) output.start = start->bytes;
    return output;
}

const char *authorship_of_result(const Trial *trial, const Trace *trace) {
    const Entry *expected;
    for (size_t i = 0; (expected = trace_find_array(&trial->reference, ROLE_EXPECTED, i)); i++) {
        const Output output =
            output_of(trace_find_array(trace, ROLE_RESULT, i), expected, &trial->reference, trace);
        const size_t unstored = count_unstored(output, trace);
        if (unstored)
            return format(
                "its kernels did not write the result: %zu of its %zu bytes come from elsewhere",
                unstored * output.unit, output.now.size);
        if (came_from_host(output, &trial->reference, trace))
            return "the host computed the result, and its kernels only passed it on";
    }
    return NULL;
}

// ---- Sharing the work

Sharing sharing_of(const Trace *trace) {
    Sharing sharing = {0};
    FOR_EACH_ENTRY (entry, trace) {
        if (entry->kind != EMU_ENTRY_LAUNCH) continue;
        sharing.accesses += ((const EmuLaunchEntry *)entry->bytes.data)->accesses;
        sharing.in_sequence +=
            ((const EmuLaunchEntry *)entry->bytes.data)->busiest_threads_accesses;
    }
    return sharing;
}

const char *authorship_of_work(Sharing sharing) {
    if (sharing.accesses > 0 && sharing.in_sequence * LEAST_THREADS <= sharing.accesses)
        return NULL;
    return format("the work is not shared among threads: one thread at a time made %" PRIu64
                  " of its %" PRIu64 " loads and stores",
                  sharing.in_sequence, sharing.accesses);
}
