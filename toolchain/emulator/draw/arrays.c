// Divides memory into the arrays that a kernel knows, under its names for them, and notes which of
// their bytes it writes.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/memory/region_table.h"
#include "device/memory/shared.h"
#include "device/threads/block.h"
#include "drawing.h"

enum { MOST_ARRAYS = 48, MOST_STRETCHES = 2048, LARGEST_FOLLOWED = 1 << 30, WORD_BITS = 64 };

typedef struct DynamicName {
    const char *name;
    EmuType element;
} DynamicName;

static Map dynamic_names; // by kernel

void arrays_name_dynamic_shared(const char *name, EmuType element) {
    void **slot = map_slot(&dynamic_names, (uintptr_t)emu_block->grid->kernel);
    if (*slot) return;
    *slot = zeroed_for_good(sizeof(DynamicName));
    *(DynamicName *)*slot = (DynamicName){name, element};
}

static const void *identity_of(const Region *region) {
    return region->kind == EMU_SHARED ? region->name : region->base;
}

static bool is_in(const DrawnArray *array, const Region *region) {
    return array->identity == identity_of(region) &&
           (region->kind == EMU_SHARED ? array->bytes == region->bytes
                                       : array->serial == region->serial);
}

static bool has_byte(const DrawnArray *array, const Region *region, ptrdiff_t offset) {
    const size_t inside =
        (size_t)LESSER(GREATER(offset, 0), GREATER((ptrdiff_t)region->bytes - 1, 0));
    return is_in(array, region) &&
           inside + array->before - array->start < GREATER(array->before + array->bytes, 1);
}

int array_find(const DrawnLaunch *launch, const Region *region, ptrdiff_t offset) {
    for (size_t i = 0; i < launch->arrays.count; i++)
        if (has_byte(&launch->arrays.items[i], region, offset)) return (int)i;
    return -1;
}

static DrawnArray *add_array(DrawnLaunch *launch, const Region *region, const char *name) {
    DrawnArray *array = APPEND(launch->arrays);
    *array = (DrawnArray){.space = region->kind == EMU_SHARED              ? SHARED_SPACE
                                   : region->kind == EMU_CONSTANT_VARIABLE ? CONSTANT_SPACE
                                                                           : GLOBAL_SPACE,
                          .identity = identity_of(region),
                          .serial = region->serial,
                          .bytes = region->bytes,
                          .element = region->element,
                          .row_bytes = region->pitch ?: region->row_bytes,
                          .made_at = region->made_at,
                          .knows_unwritten = !launch->is_spare && region->kind != EMU_SHARED &&
                                             region->bytes <= LARGEST_FOLLOWED};
    snprintf(array->name, sizeof array->name, "%s", name);
    return array;
}

// A pointer into an allocation starts an array, which ends where the next pointer's starts.
static void add_pointer(DrawnLaunch *launch, const void *pointer, const char *name,
                        EmuType element) {
    const Region *region = regions_containing(pointer);
    if (!region || launch->arrays.count >= MOST_ARRAYS / 2) return;
    const size_t start = (size_t)((const char *)pointer - region->base);
    const int found = array_find(launch, region, (ptrdiff_t)start);
    if (found >= 0 && launch->arrays.items[found].start == start) {
        char *names = launch->arrays.items[found].name;
        if (*name)
            snprintf(names, sizeof launch->arrays.items->name, "%.63s",
                     *names ? phrase("%s = %s", names, name).text : name);
        return;
    }
    DrawnArray *array = add_array(launch, region, name),
               *other = found >= 0 ? &launch->arrays.items[found] : NULL;
    if (element.bytes) array->element = element;
    array->start = start;
    if (other && other->start < start) {
        array->bytes = other->start + other->bytes - start;
        other->bytes = start - other->start;
        return;
    }
    array->before = start;
    array->bytes = (other ? other->start : region->bytes) - start;
    if (other) other->before = 0;
}

void arrays_begin_launch(DrawnLaunch *launch, const Grid *grid) {
    const char *names = grid->parameter_names ?: "";
    for (unsigned i = 0; i < grid->kernel->parameter_count; i++) {
        const EmuParameter *parameter = &grid->kernel->parameters[i];
        const int length = (int)strcspn(names, " ");
        void *pointer;
        // A struct, such as a tensor's accessor, may hold pointers too. shape.c names those.
        for (size_t at = 0; at + sizeof pointer <= LESSER(parameter->bytes, 256);
             at += sizeof pointer) {
            memcpy(&pointer, (const char *)grid->arguments[i] + at, sizeof pointer);
            add_pointer(launch, pointer,
                        parameter->bytes == sizeof pointer ? phrase("%.*s", length, names).text
                                                           : "",
                        parameter->target);
        }
        names += length + (names[length] == ' ');
    }
}

size_t array_for(DrawnLaunch *launch, const Region *region, ptrdiff_t offset, size_t guess) {
    if (guess < launch->arrays.count && has_byte(&launch->arrays.items[guess], region, offset))
        return guess;
    const int found = array_find(launch, region, offset);
    if (found >= 0) return (size_t)found;
    if (launch->arrays.count == MOST_ARRAYS) return SIZE_MAX;
    DrawnArray *array = add_array(launch, region, region->name ?: "");
    if (region->kind == EMU_SHARED && region->name == shared_dynamic_region()->name) {
        const DynamicName *known = *map_slot(&dynamic_names, (uintptr_t)launch->kernel);
        snprintf(array->name, sizeof array->name, "%s", known ? known->name : "dynamic");
        if (known) array->element = known->element;
    }
    return launch->arrays.count - 1;
}

// ---- What is written

void array_note_write(DrawnArray *array, int64_t offset, size_t bytes) {
    if (!array->knows_unwritten) return;
    if (!array->written)
        array->written = zeroed(array->bytes / WORD_BITS + 1, sizeof *array->written);
    const size_t end = (size_t)LESSER(GREATER(offset + (int64_t)bytes, 0), (int64_t)array->bytes);
    for (size_t at = (size_t)GREATER(offset, 0), count; at < end; at += count) {
        count = LESSER(end - at, WORD_BITS - at % WORD_BITS);
        array->written[at / WORD_BITS] |= ~0ull >> (WORD_BITS - count) << at % WORD_BITS;
    }
}

static size_t next_byte(const DrawnArray *array, size_t at, bool is_written) {
    while (at < array->bytes) {
        const uint64_t word = array->written[at / WORD_BITS],
                       ahead = (is_written ? word : ~word) >> at % WORD_BITS;
        if (ahead) return LESSER(at + (size_t)__builtin_ctzll(ahead), array->bytes);
        at += WORD_BITS - at % WORD_BITS;
    }
    return array->bytes;
}

void arrays_end_launch(DrawnLaunch *launch, bool saw_every_block) {
    FOR_EACH (array, launch->arrays) {
        array->knows_unwritten &= saw_every_block && array->written;
        for (size_t at = 0;
             array->knows_unwritten && (at = next_byte(array, at, false)) < array->bytes;) {
            const size_t start = at;
            at = next_byte(array, at, true);
            *APPEND(array->unwritten) = (Stretch){start, at};
            array->knows_unwritten = array->unwritten.count < MOST_STRETCHES;
        }
        if (!array->knows_unwritten) array->unwritten.count = 0;
        free(array->written);
        array->written = NULL;
    }
}
