// When a NaN or an infinity reaches the host, names the line that first made it.
//
// A thread that makes one remembers that origin. If it then stores such a value, the region
// remembers it, and passes it to any thread that loads one. A constant has no origin.
#include <math.h>
#include <string.h>

#include "device/instrumentation/maths_hooks.h"
#include "device/threads/block.h"
#include "device/threads/call_stack.h"
#include "events/source_line.h"
#include "runtime/call.h"
#include "runtime/copies.h"

enum { MOST_ORIGINS = 20000 };

typedef struct Origin {
    NonFinite what;
    Culprit culprit;
    Backtrace backtrace;
    bool is_reported;
    bool has_stored, has_shown; // its thread has since stored anything; a value that is not finite
} Origin;

typedef struct Taint {
    Origin *origin;
    size_t value_bytes;
} Taint;

static size_t on_threads, on_regions, origin_count;
static MemoryAccess last_store; // a hook runs before its store, so the value is looked at later

static Origin **threads_origin(void) {
    return (Origin **)attachment_at(&current_stack->attachments, on_threads);
}

static Taint *taint_of(const Region *region) {
    return attachment_at(&region->attachments, on_regions);
}

// Only the patterns that arithmetic makes count, so that an integer is seldom mistaken for one.
static bool could_come_from(const Origin *origin, const char *value, size_t bytes) {
    if (bytes == 1) return (*value & 0x7F) == (isnan(origin->what.result) ? 0x7F : 0x7C);
    uint64_t bits = 0;
    memcpy(&bits, value, bytes);
    // A mask of minus infinity may well lie beside an overflow that did no harm.
    const bool has_its_sign =
        origin->what.result < 0 || (origin->what.result > 0 && !(bits >> (8 * bytes - 1)));
    bits &= ~0ull >> (65 - 8 * bytes);
    const uint64_t nan = bytes == 2 ? 0x7FFF : bytes == 4 ? 0x7FC00000 : 0x7FF8ull << 48;
    const bool is_infinite = bytes == 2 ? bits == 0x7C00 || bits == 0x7F80
                                        : bits == (bytes == 4 ? 0x7F800000 : 0x7FFull << 52);
    return bits == nan || (is_infinite && has_its_sign);
}

static size_t count_values(Taint taint, const void *start, size_t bytes) {
    size_t count = 0;
    for (size_t at = 0; taint.origin && at + taint.value_bytes <= bytes; at += taint.value_bytes)
        count += could_come_from(taint.origin, (const char *)start + at, taint.value_bytes);
    return count;
}

static void report(Origin *origin, const char *outcome) {
    const NonFinite *what = &origin->what;
    const double result = isnan(what->result) ? NAN : what->result;
    EmuSite site = origin->culprit.kernel->site;
    if (origin->is_reported) return;
    origin->is_reported = true;
    source_lines_of_backtrace(&origin->backtrace, &site, 1);
    if (!finding_begin_for(NOTE, isnan(result) ? "a NaN starts here" : "an infinity starts here",
                           at_site(site), origin->culprit))
        return;
    if (what->operand_count == 1)
        finding_say("%s(%g) gives %g.", what->operation, what->operands[0], result);
    else if (what->operation[1])
        finding_say("%s(%g, %g) gives %g.", what->operation, what->operands[0], what->operands[1],
                    result);
    else
        finding_say("%g %s %g gives %g.", what->operands[0], what->operation, what->operands[1],
                    result);
    finding_say("%s", outcome);
    finding_end(strcmp(what->operation, "FP8") == 0
                    ? "E4M3 holds at most 448, and E5M2 57344. Scale the values down first, or "
                      "convert with __NV_SATFINITE."
                : strcmp(what->operation, "/") == 0 && what->operands[1] == 0
                    ? "Keep the divisor away from 0, as with fmaxf(divisor, 1e-12f), or treat that "
                      "case apart."
                : strcmp(what->operation, "half") == 0
                    ? "A half holds at most 65504. Keep sums in a float, or scale the values down."
                : strncmp(what->operation, "exp", 3) == 0
                    ? "Keep the exponent small. In a softmax, subtract the row's maximum first."
                : isinf(what->operands[0]) || isinf(what->operands[1])
                    ? "Treat the infinite case apart, such as a row that is all masked."
                    : "Treat these operands as a special case, or keep them in range.");
}

static void inspect_last_store(void) {
    const MemoryAccess store = last_store;
    last_store.region = NULL;
    if (!store.region || !current_stack || !*threads_origin()) return;
    const bool may_hold_halves =
        store.bytes == 2 || (store.region->element.is_struct && store.region->element.bytes <= 4);
    Origin *origin = *threads_origin();
    const bool holds_fp8 = store.bytes == 1 && strcmp(origin->what.operation, "FP8") == 0;
    origin->has_stored = true;
    for (Taint taint = {origin, holds_fp8         ? 1
                                : may_hold_halves ? 2
                                                  : 4};
         taint.value_bytes <= 8; taint.value_bytes *= 2) {
        if (!count_values(taint, store.address, store.bytes)) continue;
        origin->has_shown = true;
        if (!taint_of(store.region)->origin || store.region->kind == EMU_SHARED)
            *taint_of(store.region) = taint;
        if (is_host_visible(store.region->kind))
            report(taint.origin, phrase("It reaches %s.", region_text(store.region).text).text);
    }
}

static void follow_access(const MemoryAccess *access) {
    if (!only_reads(access->kind)) {
        inspect_last_store();
        last_store = *access;
    }
    const Taint taint = *taint_of(access->region);
    if (!only_writes(access->kind) && !*threads_origin() &&
        count_values(taint, access->address, access->bytes))
        *threads_origin() = taint.origin;
}

// An overflow in half may vanish again, as it does in 1 / sqrt(sum).
static void end_thread(void) {
    inspect_last_store();
    if (!current_stack) return;
    Origin *origin = *threads_origin();
    if (origin && origin->what.is_small_arithmetic && origin->has_stored && !origin->has_shown)
        report(origin, "The thread goes on to store a finite result, which may well be wrong.");
    *threads_origin() = NULL;
}

static void note_conversion(void) {
    if (current_stack && *threads_origin())
        report(*threads_origin(), "A NaN then becomes an integer, or an 8-bit float.");
}

static void follow_copy(const CopiedRow *row) {
    const Taint taint = row->source ? *taint_of(row->source) : (Taint){0};
    const size_t count =
        taint.origin && !taint.origin->is_reported ? count_values(taint, row->to, row->bytes) : 0;
    if (row->target && !is_host_visible(row->target->kind)) {
        if (count || row->bytes == row->target->bytes) *taint_of(row->target) = taint;
    } else if (count) {
        report(taint.origin, phrase("%zu of the values that %s copies back at %s are not finite.",
                                    count, call_name(), place_text(call_place()).text)
                                 .text);
    }
}

static void forget_last_store(void) {
    last_store.region = NULL;
}

// A NaN keeps its first origin, and one that is made from an infinity keeps the infinity's.
static void note_origin(const NonFinite *what) {
    if (!current_stack || origin_count == MOST_ORIGINS) return;
    if (origin_count++ == 0)
        listeners_add(&(Listener){.access = follow_access,
                                  .thread_pausing = inspect_last_store,
                                  .thread_ending = end_thread,
                                  .nan_converted = note_conversion,
                                  .block_abandoned = forget_last_store,
                                  .row_copied = follow_copy});
    if (!is_atomic(last_store.kind)) inspect_last_store(); // an atomic computes after its hook
    Origin **own = threads_origin();
    if (*own &&
        (isnan((*own)->what.result) || isinf(what->operands[0]) || isinf(what->operands[1])))
        return;
    *own = zeroed_for_good(sizeof **own);
    **own = (Origin){*what, culprit_here(), backtrace_here(), false, false, false};
}

static void start(void) {
    on_threads = attachment_reserve(ON_THREADS, sizeof(Origin *));
    on_regions = attachment_reserve(ON_REGIONS, sizeof(Taint));
}

LISTENER(.program_starting = start, .non_finite_made = note_origin);
