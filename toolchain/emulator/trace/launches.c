// Adds to the trace what each launch was given and what it stored, and what the host fetched.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/threads/grid.h"
#include "events/listener.h"
#include "runtime/copies.h"
#include "runtime/repeats.h"
#include "sharing.h"
#include "socket.h"

enum { WORD_BYTES = 4 };

typedef struct Touched {
    Region *region;
    bool *stored; // for each word; null if the launch only reads
} Touched;

static Map touched; // by the running launch
// A hash of what a launch last left in each region that the host can write.
static Map left_contents;
static ARRAY_OF(char) stores;
static EmuLaunchEntry launch;
static size_t written_by_kernels; // a bool, on each region

static void start(void) {
    written_by_kernels = attachment_reserve(ON_REGIONS, sizeof(bool));
    sharing_start(&launch);
    repeats_never_skip();
}

static void *hash_of_contents(const Region *region) {
    uint64_t hash = 0;
    for (size_t at = 0; at < region->bytes; at++)
        hash = hash_mix(hash, (unsigned char)region->base[at] + 1);
    return (void *)(uintptr_t)hash;
}

static Touched *touch(Region *region) {
    Touched **slot = (Touched **)map_slot(&touched, (uintptr_t)region);
    if (*slot) return *slot;
    if (is_host_visible(region->kind) &&
        *map_slot(&left_contents, (uintptr_t)region) != hash_of_contents(region))
        trace_add(EMU_ENTRY_GIVEN, region->base, region->bytes);
    *slot = zeroed(1, sizeof **slot);
    (*slot)->region = region;
    return *slot;
}

static void start_launch(const Grid *grid) {
    if (!trace_records_launches()) return;
    launch = (EmuLaunchEntry){0};
    sharing_forget_threads();
    snprintf(launch.kernel, sizeof launch.kernel, "%s", grid->kernel->name);
    snprintf(launch.file, sizeof launch.file, "%s", grid->kernel->site.file);
    for (unsigned i = 0; i < grid->kernel->parameter_count; i++)
        if (!grid->kernel->parameters[i].target.bytes)
            trace_add(EMU_ENTRY_GIVEN, grid->arguments[i], grid->kernel->parameters[i].bytes);
}

// Returns whether the access reaches a word that this launch has not stored to before.
static bool record_access(const MemoryAccess *access) {
    const Region *region = access->region;
    if (region->kind == EMU_SHARED || region->kind == EMU_HEAP) return true;
    Touched *record = touch(access->region);
    if (only_reads(access->kind)) return false;
    if (!record->stored) record->stored = zeroed(region->bytes / WORD_BYTES + 1, sizeof(bool));
    const size_t start = (size_t)((const char *)access->address - region->base),
                 end = LESSER(start + access->bytes, region->bytes);
    const bool is_first = start < end && !record->stored[start / WORD_BYTES];
    for (size_t word = start / WORD_BYTES; word * WORD_BYTES < end; word++)
        record->stored[word] = true;
    return is_first;
}

static void count_access(const MemoryAccess *access) {
    if (trace_records_launches()) sharing_add_access(access, record_access(access));
}

static bool *is_from_kernels(Region *region) {
    return attachment_at(&region->attachments, written_by_kernels);
}

static void add_fetch(Region *region, size_t bytes) {
    const EmuFetchEntry fetch = {bytes / (region->element.bytes ?: WORD_BYTES),
                                 *is_from_kernels(region)};
    trace_add(EMU_ENTRY_FETCHED, &fetch, sizeof fetch);
}

static void report_stores(const Touched *record) {
    Region *region = record->region;
    stores.count = 0;
    stores.items = grown(stores.items, &stores.capacity, region->bytes, 1);
    for (size_t at = 0; at < region->bytes; at += WORD_BYTES) {
        const size_t bytes =
            record->stored[at / WORD_BYTES] ? LESSER(region->bytes - at, WORD_BYTES) : 0;
        memcpy(stores.items + stores.count, region->base + at, bytes);
        stores.count += bytes;
    }
    trace_add(EMU_ENTRY_STORED, stores.items, stores.count);
    *is_from_kernels(region) = true;
    if (is_host_visible(region->kind)) add_fetch(region, stores.count);
}

static void end_launch(const Grid *grid) {
    (void)grid;
    if (!trace_records_launches()) return;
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
    trace_add(EMU_ENTRY_LAUNCH, &launch, sizeof launch);
}

static void add_copy(const CopiedRow *row) {
    if (!row->from || !trace_records_launches()) return;
    const bool is_from_host = !row->source || is_host_visible(row->source->kind),
               is_to_host = !row->target || is_host_visible(row->target->kind);
    if (row->target && is_from_host) trace_add(EMU_ENTRY_GIVEN, row->to, row->bytes);
    if (is_to_host && !is_from_host) add_fetch(row->source, row->bytes);
}

static void reach_warp_operation(EmuWarpOperation operation) {
    (void)operation;
    sharing_pass_on();
}

LISTENER(.is_wanted = trace_is_wanted, .program_starting = start, .grid_starting = start_launch,
         .thread_starting = sharing_start_thread, .access = count_access,
         .warp_operation_reached = reach_warp_operation, .thread_ending = sharing_end_thread,
         .grid_ended = end_launch, .row_copied = add_copy);
