#include "drawing.h"

#include <stdlib.h>
#include <string.h>

#include "support/narrow_floats.h"

Drawing drawing;

const char *const space_names[] = {"global", "shared", "constant"};
const char *const verb_names[] = {"load", "store", "atomic"};

bool drawing_is_wanted(void) {
    return emu_settings.draw != NULL;
}

static size_t access_cost(const DrawnAccess *access) {
    return 32 + (access->value != NO_VALUE ? (size_t)2 * access->bytes : access->bytes / 8);
}

size_t block_cost(const DrawnBlock *block) {
    size_t cost = 100 + 12 * (block->idle.count + block->barriers.count);
    FOR_EACH (access, block->accesses)
        cost += access_cost(access);
    return cost;
}

void block_free(DrawnBlock *block) {
    free(block->accesses.items);
    free(block->values.items);
    free(block->idle.items);
    free(block->barriers.items);
    free(block);
}

void launch_free(DrawnLaunch *launch) {
    for (size_t i = 0; i < launch->blocks.count; i++)
        block_free(launch->blocks.items[i]);
    FOR_EACH (array, launch->arrays)
        free(array->unwritten.items);
    free(launch->arrays.items);
    free(launch->blocks.items);
    free(launch->shuffles.items);
    free(launch->products.items);
    free(launch);
}

static bool has_cut_block(const DrawnLaunch *launch) {
    for (size_t i = 0; i < launch->blocks.count; i++)
        if (launch->blocks.items[i]->is_cut || !launch->blocks.items[i]->has_ended) return true;
    return false;
}

bool launch_is_complete(const DrawnLaunch *launch) {
    return launch->blocks.count == volume(launch->grid) && !has_cut_block(launch);
}

// ---- Fitting a budget

static size_t launch_cost(const DrawnLaunch *launch) {
    size_t cost = 0;
    for (size_t i = 0; i < launch->blocks.count; i++)
        cost += block_cost(launch->blocks.items[i]);
    return cost;
}

static void keep_blocks(DrawnLaunch *launch, size_t first, bool keeps_last) {
    size_t kept = 0, findings = 0;
    for (size_t i = 0; i < launch->blocks.count; i++) {
        DrawnBlock *block = launch->blocks.items[i];
        if (i < first || (block->has_finding && findings++ < FEW_BLOCKS) ||
            (keeps_last && block->number + 1 == volume(launch->grid)))
            launch->blocks.items[kept++] = block;
        else
            block_free(block);
    }
    launch->blocks.count = kept;
}

// Every thread keeps its first accesses, since a warp's pattern matters more than a loop's end.
static bool shorten_threads(DrawnBlock *block) {
    uint32_t longest = 0;
    FOR_EACH (access, block->accesses)
        longest = GREATER(longest, access->order);
    size_t kept = 0;
    for (size_t i = 0; i < block->accesses.count; i++)
        if (longest ? block->accesses.items[i].order < (longest + 1) * 3 / 4
                    : i < block->accesses.count / 2)
            block->accesses.items[kept++] = block->accesses.items[i];
    const bool is_shorter = kept < block->accesses.count;
    block->accesses.count = kept;
    block->is_cut |= is_shorter;
    return is_shorter;
}

static void fit_launch(DrawnLaunch *launch, size_t budget) {
    if (launch->blocks.count < volume(launch->grid) || launch_cost(launch) > budget)
        keep_blocks(launch, FEW_BLOCKS, true);
    for (size_t first = FEW_BLOCKS - 1; first > 0 && launch_cost(launch) > budget; first--)
        keep_blocks(launch, first, true);
    for (bool is_shorter = true; is_shorter && launch_cost(launch) > budget;) {
        is_shorter = false;
        for (size_t i = 0; i < launch->blocks.count; i++)
            is_shorter |= shorten_threads(launch->blocks.items[i]);
    }
}

// The small launches take what they need, and the large ones share the rest.
void drawing_fit(size_t budget) {
    const size_t count = drawing.launches.count;
    size_t *costs = zeroed(count + 1, sizeof *costs), share = budget;
    for (size_t i = 0; i < count; i++)
        costs[i] = launch_cost(drawing.launches.items[i]);
    for (size_t total = SIZE_MAX; total > budget && share > 0;
         share -= total > budget ? share / 8 + 1 : 0) {
        total = 0;
        for (size_t i = 0; i < count; i++)
            total += LESSER(costs[i], share);
    }
    for (size_t i = 0; i < count; i++)
        fit_launch(drawing.launches.items[i], share);
    free(costs);
}

// ---- Words

const DrawnSite *site_of(const DrawnAccess *access) {
    return &drawing.sites.items[access->site];
}

bool is_outside(const DrawnArray *array, const DrawnAccess *access) {
    return access->offset < -(int64_t)array->before ||
           access->offset + access->bytes > (int64_t)array->bytes;
}

Phrase launch_title(const DrawnLaunch *launch) {
    return phrase("%.200s: %s block%s of %s thread%s", launch->kernel->name,
                  shape_text(launch->grid).text, volume(launch->grid) > 1 ? "s" : "",
                  shape_text(launch->block).text, volume(launch->block) > 1 ? "s" : "");
}

Phrase launch_omissions(const DrawnLaunch *launch) {
    bool has_stopped = false, is_cut = false;
    for (size_t i = 0; i < launch->blocks.count; i++) {
        has_stopped |= !launch->blocks.items[i]->has_ended;
        is_cut |= launch->blocks.items[i]->is_cut;
    }
    return phrase("%s%s%s",
                  launch->blocks.count < volume(launch->grid)
                      ? phrase("Only %zu of its %s blocks %s drawn. ", launch->blocks.count,
                               with_commas(volume(launch->grid)).text,
                               launch->blocks.count == 1 ? "is" : "are")
                            .text
                      : "",
                  is_cut ? "Its threads are too busy to draw in full, so later or repeated "
                           "accesses are left out. "
                         : "",
                  has_stopped ? "The program stopped during this launch." : "");
}

Phrase number_text(const void *bits, char number, size_t bytes) {
    union {
        uint64_t whole;
        float single;
        double real;
    } value = {0};
    const unsigned unused = 64 - 8 * (unsigned)LESSER(bytes, sizeof value);
    memcpy(&value, bits, LESSER(bytes, sizeof value));
    switch (number) {
    case 'f': return phrase("%.3g", bytes == sizeof(float) ? value.single : value.real);
    case 'h':
    case 'b':
        return phrase("%.3g",
                      widened((uint16_t)value.whole, number == 'h' ? half_format : bfloat_format));
    case 'i': return phrase("%lld", (long long)(value.whole << unused) >> unused);
    case 'u': return phrase("%llu", (unsigned long long)value.whole);
    default: return phrase("%s", "");
    }
}
