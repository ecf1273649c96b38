#include "written.h"

#include <stdlib.h>
#include <string.h>

#include "device/memory/protection.h"
#include "device/threads/grid.h"
#include "runtime/call.h"
#include "runtime/copies.h"

// Among plain bytes, a gap this short may be a struct's padding, or a pixel's alpha.
enum { LONGEST_PADDING = 15 };

static uint64_t launches;
static EmuLaunch last_launch;
static uint64_t trusted_before; // what was allocated before so many launches counts as written

static void start_region(Region *region) {
    state_of(region)->all_written =
        region->kind != EMU_DEVICE && region->kind != EMU_HEAP && region->kind != EMU_SHARED;
    state_of(region)->launches_before = launches;
}

static void mark_all(Region *region) {
    state_of(region)->all_written = true;
    free(state_of(region)->written);
    state_of(region)->written = NULL;
}

static bool is_all_written(Region *region) {
    if (!state_of(region)->all_written && state_of(region)->launches_before < trusted_before)
        mark_all(region);
    return state_of(region)->all_written;
}

static bool is_written(const Region *region, size_t byte) {
    return state_of(region)->all_written ||
           (state_of(region)->written && state_of(region)->written[byte / 8] >> byte % 8 & 1);
}

static void set_bits(Region *region, size_t offset, size_t bytes, bool value) {
    if (!state_of(region)->written) state_of(region)->written = zeroed(region->bytes / 8 + 1, 1);
    for (size_t at = offset, end = offset + bytes; at < end;) {
        const size_t whole = at % 8 == 0 ? (end - at) / 8 : 0, count = LESSER(8 - at % 8, end - at);
        uint8_t *bits = &state_of(region)->written[at / 8];
        const uint8_t mask = (uint8_t)(((1u << count) - 1) << at % 8);
        if (whole > 1)
            memset(bits, value ? 0xFF : 0, whole);
        else
            *bits = value ? *bits | mask : *bits & ~mask;
        at += whole > 1 ? 8 * whole : count;
    }
}

void written_mark(Region *region, size_t offset, size_t bytes) {
    if (is_all_written(region)) return;
    if (bytes == region->bytes)
        mark_all(region);
    else
        set_bits(region, offset, bytes, true);
}

// The first byte from `at` on that is written, or that is not. `end` if there is none.
static size_t next_byte(const Region *region, size_t at, size_t end, bool written) {
    if (state_of(region)->all_written || !state_of(region)->written)
        return state_of(region)->all_written == written ? at : end;
    while (at < end && is_written(region, at) != written)
        at += at % 8 == 0 && state_of(region)->written[at / 8] == (written ? 0 : 0xFF) ? 8 : 1;
    return LESSER(at, end);
}

bool written_any(Region *region, size_t offset, size_t bytes) {
    return is_all_written(region) ||
           next_byte(region, offset, offset + bytes, true) < offset + bytes;
}

// A copy within the device passes on what is unwritten.
static void copy_marks(Region *to, size_t to_offset, Region *from, size_t from_offset,
                       size_t bytes) {
    state_of(to)->may_be_sparse |= state_of(from)->may_be_sparse;
    is_all_written(from);
    for (size_t at = from_offset, end = from_offset + bytes;
         at < end && !state_of(to)->all_written;) {
        const size_t first = next_byte(from, at, end, true);
        at = next_byte(from, first, end, false);
        if (at > first) written_mark(to, to_offset + (first - from_offset), at - first);
    }
}

static void count_launch(const Grid *grid) {
    launches++;
    last_launch = grid->launch;
}

// Nothing is known of what such blocks wrote, so all that they could reach counts as written.
static void trust_unobserved_blocks(void) {
    if (!protection_for_each_open(mark_all)) trusted_before = launches + 1;
    launches++;
}

static bool is_between_rows(const Region *region, size_t offset) {
    return region->pitch && offset % region->pitch >= region->row_bytes;
}

static const char *const pitch_advice =
    "cudaMallocPitch leaves a gap after each row. Step from row to row by the pitch, in bytes, and "
    "copy with cudaMemcpy2D.";

const char *written_advice_for_read(const Region *region, size_t offset) {
    const size_t filled = next_byte(region, 0, region->bytes, false);
    if (is_between_rows(region, offset)) return pitch_advice;
    if (filled && filled <= offset &&
        (filled * 2 == region->bytes || filled * 4 == region->bytes || filled * 8 == region->bytes))
        return "Only the start of it was filled. cudaMemcpy and cudaMemset count bytes, not "
               "elements: give n * sizeof(element).";
    return "cudaMalloc does not clear memory. Fill it first, with cudaMemcpy, or with cudaMemset "
           "for zeros.";
}

// Whether the unwritten bytes from `first` to `end` hold a whole element, and so are no padding.
static bool holds_an_element(size_t first, size_t end, size_t copy_start, EmuType element) {
    if (element.bytes <= 1) return end - first > LONGEST_PADDING;
    return copy_start + round_up(first - copy_start, element.bytes) + element.bytes <= end;
}

// The first so many elements of the copy were written, and no others.
static Phrase advice_for_tail(size_t written, size_t copied) {
    const uint64_t blocks = volume(last_launch.grid), threads = blocks * volume(last_launch.block);
    if (written == blocks && written < threads)
        return phrase("The kernel writes one element for each of its %zu blocks. Copy only those, "
                      "or clear the memory first.",
                      written);
    if (threads >= copied || written < threads)
        return phrase(
            "The kernel writes only the first %zu elements, though it has %llu threads. If "
            "that is meant, copy only those. If not, check its guard and its index.",
            written, (unsigned long long)threads);
    return phrase("The kernel does not cover the data. Round the number of blocks up, as in (n + "
                  "threads - 1) / threads, and check its guard. If it is meant to leave some out, "
                  "clear the memory first.");
}

// Reports a copy to the host of what a kernel should have written. `element` may be unknown.
static void check_copy_back(Region *region, size_t offset, size_t bytes, EmuType element) {
    // Where threads take slots with an atomic, only they know how many there are.
    if (is_all_written(region) || state_of(region)->launches_before == launches ||
        state_of(region)->may_be_sparse)
        return;
    if (element.bytes <= 1) element = region->element;
    const size_t end = offset + bytes;
    const bool packs_rows =
        region->pitch && bytes == region->bytes / region->pitch * region->row_bytes;
    size_t first = end, missing = 0, gaps = 0;
    for (size_t at = offset; at < end;) {
        const size_t start = next_byte(region, at, end, false);
        at = next_byte(region, start, end, true);
        if (region->pitch && !packs_rows) at = LESSER(at, round_up(start + 1, region->pitch));
        const bool is_only_a_tail = gaps++ == 0 && start < end && at == end && element.bytes == 1 &&
                                    bytes > 2 * LONGEST_PADDING;
        if (is_between_rows(region, start)
                ? !packs_rows
                : !is_only_a_tail && !holds_an_element(start, at, offset, element))
            continue;
        first = LESSER(first, start);
        missing += at - start;
    }
    if (missing == 0 || !finding_begin(WARNING, "copy of unwritten device memory", call_place()))
        return;
    finding_is_about(region, (ptrdiff_t)first);
    finding_say("%zu of these %zu bytes were never written, from byte %zu of %s.", missing, bytes,
                first, region_text(region).text);
    region_say_origin(region);
    const bool ends_unwritten = !is_written(region, end - 1);
    finding_end(
        is_between_rows(region, first) ? pitch_advice
        : first == offset && missing < bytes && ends_unwritten
            ? "Both ends are unwritten, as a stencil's border is. Clear the memory first, or copy "
              "only the interior."
        : missing == bytes
            ? "No kernel has written there. Check that it ran, and that it got this pointer."
        : !ends_unwritten
            ? "The kernel leaves these out, and writes later ones. Check its index. If it is meant "
              "to, clear the memory first."
            : advice_for_tail((bytes - missing) / GREATER(element.bytes, 1),
                              bytes / GREATER(element.bytes, 1))
                  .text);
}

static void follow_copy(const CopiedRow *row) {
    Region *target = row->target, *source = row->source;
    const size_t from = source ? (size_t)(row->from - source->base) : 0;
    if (target && target->kind == EMU_DEVICE && source)
        copy_marks(target, (size_t)(row->to - target->base), source, from, row->bytes);
    else if (target && target->kind == EMU_DEVICE)
        written_mark(target, (size_t)(row->to - target->base), row->bytes);
    else if (source)
        check_copy_back(source, from, row->bytes, row->element);
}

static void check_library_input(const Operand *operand, Region *region, size_t offset) {
    const size_t last = operand->extent.width - 1;
    if ((written_any(region, offset, 1) && written_any(region, offset + last, 1)) ||
        !finding_begin(WARNING, "read of unwritten device memory", call_place()))
        return;
    finding_say("%s reads %s, from %s, which is not all written.", call_name(), operand->name,
                region_text(region).text);
    region_say_origin(region);
    finding_end(
        "cudaMalloc does not clear memory. Fill it first, and give the copy's size in bytes.");
}

static void follow_library_call(Region *region, const Operand *operand) {
    if (!operand->name || region->kind != EMU_DEVICE) return;
    for (size_t row = 0; row < operand->extent.height; row++) {
        const size_t offset = (size_t)(row_at(operand->side, operand->extent, row) - region->base);
        if (operand->use != USE_WRITE) check_library_input(operand, region, offset);
        if (operand->use != USE_READ) written_mark(region, offset, operand->extent.width);
    }
}

LISTENER(.region_created = start_region, .region_releasing = mark_all,
         .grid_starting = count_launch, .blocks_ran_unobserved = trust_unobserved_blocks,
         .row_copied = follow_copy, .operand_used = follow_library_call);
