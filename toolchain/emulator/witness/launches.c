#include "launches.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_BYTES = 4 };

typedef struct Touched {
    const Region *region;
    bool *stored; // for each word; null if the launch only reads
} Touched;

static Map touched; // by the running launch
static Map
    left_contents; // a hash of what a launch last left in each region that the host can write
static ARRAY_OF(char) stores;
static EmuLaunchEntry launch;

static void *hash_of_contents(const Region *region) {
    uint64_t hash = 0;
    for (size_t at = 0; at < region->bytes; at++)
        hash = hash_mix(hash, (unsigned char)region->base[at] + 1);
    return (void *)(uintptr_t)hash;
}

static Touched *touch(const Region *region) {
    Touched **slot = (Touched **)map_slot(&touched, (uintptr_t)region);
    if (*slot) return *slot;
    if (is_host_visible(region->kind) &&
        *map_slot(&left_contents, (uintptr_t)region) != hash_of_contents(region))
        account_add(EMU_ENTRY_GIVEN, region->base, region->bytes);
    *slot = zeroed(1, sizeof **slot);
    (*slot)->region = region;
    return *slot;
}

void witness_launch_start(const Grid *grid) {
    launch = (EmuLaunchEntry){0};
    snprintf(launch.kernel, sizeof launch.kernel, "%s", grid->kernel->name);
    snprintf(launch.file, sizeof launch.file, "%s", grid->kernel->site.file);
    for (unsigned i = 0; i < grid->kernel->parameter_count; i++)
        if (!grid->kernel->parameters[i].target.bytes)
            account_add(EMU_ENTRY_GIVEN, grid->arguments[i], grid->kernel->parameters[i].bytes);
}

void witness_access(Trail *trail, const Region *region, const void *address, size_t bytes,
                    AccessKind kind) {
    launch.accesses++;
    trail->accesses++;
    launch.busiest_threads_accesses = GREATER(launch.busiest_threads_accesses, trail->accesses);
    if (region->kind == EMU_SHARED || region->kind == EMU_HEAP) return;
    Touched *record = touch(region);
    if (only_reads(kind)) return;
    if (!record->stored) record->stored = zeroed(region->bytes / WORD_BYTES + 1, sizeof(bool));
    const size_t start = (size_t)((const char *)address - region->base),
                 end = LESSER(start + bytes, region->bytes);
    for (size_t word = start / WORD_BYTES; word * WORD_BYTES < end; word++)
        record->stored[word] = true;
}

static void report_stores(const Touched *record) {
    const Region *region = record->region;
    stores.count = 0;
    stores.items = grown(stores.items, &stores.capacity, region->bytes, 1);
    for (size_t at = 0; at < region->bytes; at += WORD_BYTES) {
        const size_t bytes =
            record->stored[at / WORD_BYTES] ? LESSER(region->bytes - at, WORD_BYTES) : 0;
        memcpy(stores.items + stores.count, region->base + at, bytes);
        stores.count += bytes;
    }
    account_add(EMU_ENTRY_STORED, stores.items, stores.count);
}

void witness_launch_end(void) {
    for (size_t i = 0; i < touched.capacity; i++) {
        Touched *record = touched.entries[i].key ? touched.entries[i].value : NULL;
        if (!record) continue;
        if (record->stored) report_stores(record);
        if (is_host_visible(record->region->kind))
            *map_slot(&left_contents, (uintptr_t)record->region) = hash_of_contents(record->region);
        free(record->stored);
        free(record);
    }
    map_clear(&touched);
    account_add(EMU_ENTRY_LAUNCH, &launch, sizeof launch);
}
