// Works out from the addresses how to lay an array out: the size of a cell, and of a row.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drawing.h"
#include "events/source_line.h"
#include "reports/counts.h"
#include "reports/page.h"

enum { WIDEST_CELL = 16, LARGEST_STRUCT = 64 };

// Bytes that are only ever used in wider pieces, and a struct that holds arrays, have no real type.
static void choose_cell(DrawnArray *array, const DrawnBlock *block, size_t number) {
    size_t narrowest = 0;
    FOR_EACH (access, block->accesses)
        if (access->array == number && (!narrowest || access->bytes < narrowest))
            narrowest = access->bytes;
    const size_t declared = array->element.bytes;
    const bool is_cast =
        declared == 0 || declared > LARGEST_STRUCT || (declared == 1 && narrowest > 1);
    array->cell_bytes = !is_cast                               ? declared
                        : narrowest && narrowest < WIDEST_CELL ? narrowest
                                                               : BANK_BYTES;
    if (is_cast) array->element = (EmuType){0};
}

// Steps between addresses, in cells. Each is the least that has been seen, or 0.
typedef struct Strides {
    size_t down, across, in_warp, loop; // the third is for several lanes to a row
} Strides;

static void note_stride(size_t *least, const DrawnArray *array, const DrawnAccess *a,
                        const DrawnAccess *b) {
    if (!a) return;
    const size_t bytes = (size_t)llabs(a->offset - b->offset), cells = bytes / array->cell_bytes;
    if (cells && bytes % array->cell_bytes == 0 && (!*least || cells < *least)) *least = cells;
}

static const DrawnAccess *swap_in(Map *map, uint64_t key, const DrawnAccess *access) {
    void **slot = map_slot(map, key | 1);
    const DrawnAccess *before = *slot;
    if (access) *slot = (void *)access;
    return before;
}

// From thread 0 to the thread below it, to the one beside it, and to its own next iteration. A step
// of four elements or fewer is to a neighbour, or to the next small record, and so is no row.
static Strides strides_in(const DrawnLaunch *launch, size_t number) {
    const DrawnArray *array = &launch->arrays.items[number];
    const DrawnBlock *block = launch->blocks.items[0];
    Strides strides = {0};
    bool is_dense = false;
    Map by_path = {0}, by_site = {0};
    FOR_EACH (access, block->accesses) {
        if (access->array != number || access->thread != 0) continue;
        swap_in(&by_path, hash_mix(access->site, access->path), access);
        const DrawnAccess *before = swap_in(&by_site, hash_mix(access->site, 0), access);
        if (before && before->phase == access->phase &&
            llabs(before->offset - access->offset) > 4 * (int64_t)access->bytes)
            note_stride(&strides.loop, array, before, access);
    }
    FOR_EACH (access, block->accesses) {
        const bool is_below = launch->block.y > 1 && access->thread == launch->block.x;
        if (access->array != number || access->thread == 0 ||
            (access->thread >= WARP_SIZE && !is_below))
            continue;
        const DrawnAccess *first = swap_in(&by_path, hash_mix(access->site, access->path), NULL);
        const int64_t usual = (int64_t)access->bytes * (is_below              ? 1
                                                        : access->thread == 1 ? 4
                                                                              : access->thread);
        if (access->thread == 1 && first)
            is_dense |= llabs(first->offset - access->offset) == access->bytes;
        if (first && llabs(first->offset - access->offset) > usual &&
            (is_below || __builtin_popcount(access->thread) == 1))
            note_stride(is_below              ? &strides.down
                        : access->thread == 1 ? &strides.across
                                              : &strides.in_warp,
                        array, first, access);
    }
    if (!is_dense) strides.in_warp = 0;
    free(by_path.entries);
    free(by_site.entries);
    return strides;
}

// Where each block starts, for a kernel that gives a row to a block.
static size_t stride_of_blocks(const DrawnLaunch *launch, size_t number) {
    const DrawnAccess *first[2] = {0};
    for (size_t b = 0; b < LESSER(launch->blocks.count, 2); b++)
        FOR_EACH (access, launch->blocks.items[b]->accesses)
            if (access->array == number && !first[b] && access->thread == 0) first[b] = access;
    size_t stride = 0;
    if (first[1]) note_stride(&stride, &launch->arrays.items[number], first[0], first[1]);
    return stride;
}

static void choose_width(const DrawnLaunch *launch, size_t number) {
    DrawnArray *array = &launch->arrays.items[number];
    const size_t count = array->bytes / array->cell_bytes;
    const Strides strides = strides_in(launch, number);
    const size_t all_threads = volume(launch->grid) * volume(launch->block),
                 of_blocks = stride_of_blocks(launch, number),
                 is_by_rows = strides.loop != all_threads && strides.loop != volume(launch->block),
                 candidates[] = {array->row_bytes / array->cell_bytes,
                                 strides.down,
                                 strides.across,
                                 strides.in_warp,
                                 is_by_rows ? strides.loop : 0,
                                 of_blocks % GREATER(volume(launch->block), 1) ||
                                         launch->block.y > 1
                                     ? of_blocks
                                     : 0};
    for (size_t i = 0; i < COUNT_OF(candidates) && !array->is_matrix; i++) {
        array->width = candidates[i];
        array->is_matrix = array->width > 1 && array->width < count && count % array->width == 0 &&
                           (i == 0 || array->space != SHARED_SPACE || i == 1);
    }
    if (array->is_matrix) return;
    // A row for each small block shows how the blocks share the work. Shared memory's is one of
    // banks.
    array->width = array->space == SHARED_SPACE
                       ? GREATER((size_t)BANKS * BANK_BYTES / array->cell_bytes, 1)
                   : of_blocks >= 4 && of_blocks <= WARP_SIZE && count > WARP_SIZE ? of_blocks
                                                                                   : WARP_SIZE;
    array->width = GREATER(LESSER(LESSER(array->width, (size_t)2 * WARP_SIZE), count), 1);
    if (count < WARP_SIZE) array->width = WARP_SIZE;
}

// The one name that this line indexes and that no array has yet, such as cache.keys in
// cache.keys[i] = qkv[i]. Empty if there is none, or if there are several.
static Phrase new_name_in(const DrawnLaunch *launch, const char *line) {
    Phrase found = phrase("%s", "");
    for (const char *end = line; (end = strchr(end, '[')); end++) {
        const char *start = end;
        while (start > line && (isalnum((unsigned char)start[-1]) || strchr("_.", start[-1])))
            start--;
        const Phrase name = phrase("%.*s", (int)(end - start), start);
        bool is_known = !isalpha((unsigned char)*start) || strcmp(name.text, found.text) == 0;
        FOR_EACH (array, launch->arrays)
            is_known |= strcmp(array->name, name.text) == 0;
        if (!is_known && *found.text) return phrase("%s", "");
        if (!is_known) found = name;
    }
    return found;
}

// A pointer that came in a struct has no parameter's name, so the line that uses it gives one.
static void take_name_from_use(DrawnLaunch *launch, size_t number) {
    if (!launch->blocks.count) return;
    FOR_EACH (access, launch->blocks.items[0]->accesses) {
        if (access->array != number) continue;
        const EmuSite site = site_of(access)->line;
        Source source = source_read(site.file, launch->kernel);
        snprintf(launch->arrays.items[number].name, sizeof launch->arrays.items->name, "%.63s",
                 new_name_in(launch, source_line(&source, site.line)).text);
        source_free(&source);
        return;
    }
}

// The host's name for it, from a line such as cudaMalloc(&device_a, ...).
static void choose_name(DrawnArray *array, size_t number, const EmuKernel *kernel) {
    snprintf(array->name, sizeof array->name, "array %zu", number + 1);
    const EmuSite site = array->made_at ? source_line_of_call(array->made_at) : (EmuSite){0};
    if (!site.file) return;
    Source source = source_read(site.file, kernel);
    const char *call = strstr(source_line(&source, site.line), "cudaMalloc"),
               *name = call ? strchr(call, '&') : NULL;
    int length = 0;
    while (name && (isalnum((unsigned char)name[length + 1]) || name[length + 1] == '_' ||
                    name[length + 1] == '.'))
        length++;
    const bool is_call = length && name[length + 1] == '(';
    if (length && !is_call) snprintf(array->name, sizeof array->name, "%.*s", length, name + 1);
    source_free(&source);
}

void shape_arrays(DrawnLaunch *launch) {
    for (size_t i = 0; i < launch->arrays.count; i++) {
        DrawnArray *array = &launch->arrays.items[i];
        if (!*array->name) take_name_from_use(launch, i);
        if (!*array->name) choose_name(array, i, launch->kernel);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(launch->arrays.items[earlier].name, array->name) == 0)
                snprintf(array->name, sizeof array->name, "%.63s",
                         phrase("%.50s (%zu)", array->name, i + 1).text);
        choose_cell(array, launch->blocks.count ? launch->blocks.items[0] : &(DrawnBlock){0}, i);
        array->width = WARP_SIZE;
        if (launch->blocks.count) choose_width(launch, i);
    }
}
