#include "region_table.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

#include "arena.h"
#include "events/listener.h"

enum { ALIGNMENT = 256 }; // cudaMalloc's

static void *tree; // of the regions outside the arena

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void region_table_lock(void) {
    pthread_mutex_lock(&lock);
}

void region_table_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static Region *announced(Region *region) {
    if (region) ANNOUNCE(region_created, region);
    return region;
}

// Regions never overlap, so one that overlaps the key counts as equal to it.
static int by_address(const void *left, const void *right) {
    const Region *a = left, *b = right;
    if ((uintptr_t)a->base + a->bytes <= (uintptr_t)b->base) return -1;
    return (uintptr_t)b->base + b->bytes <= (uintptr_t)a->base;
}

Region *region_adopt(void *base, size_t bytes, EmuMemoryKind kind) {
    Region *region = malloc(sizeof *region);
    if (!region) return NULL;
    *region = (Region){.base = base, .bytes = bytes, .kind = kind, .live = true};
    Region **placed = tsearch(region, &tree, by_address);
    if (placed && *placed == region) return announced(region);
    free(region);
    return NULL;
}

Region *region_allocate(size_t bytes, EmuMemoryKind kind) {
    if (is_observed()) return announced(arena_allocate(bytes, kind));
    void *base;
    if (posix_memalign(&base, kind == EMU_SHARED ? SHARED_ALIGNMENT : ALIGNMENT, bytes) != 0)
        return NULL;
    Region *region = region_adopt(base, bytes, kind);
    if (!region) free(base);
    return region;
}

void region_release(Region *region) {
    ANNOUNCE(region_releasing, region);
    if (arena_holds(region->base)) {
        arena_release(region);
        return;
    }
    tdelete(region, &tree, by_address);
    if (region->kind != EMU_REGISTERED) free(region->base);
    free(region);
}

Region *regions_overlapping(const void *start, size_t bytes) {
    if (arena_holds(start)) {
        Region *region = arena_region_near(start);
        return region && region->live && region_holds(region, start, 1) ? region : NULL;
    }
    Region **found = tfind(&(Region){.base = (char *)start, .bytes = bytes}, &tree, by_address);
    return found ? *found : NULL;
}

Region *regions_containing(const void *address) {
    return regions_overlapping(address, 1);
}

static ARRAY_OF(Region *) listed;

static void list_region(const void *node, VISIT order, int depth) {
    (void)depth;
    if (order == postorder || order == leaf) *APPEND(listed) = *(Region *const *)node;
}

void regions_for_each(void (*visit)(Region *region)) {
    listed.count = 0;
    twalk(tree, list_region);
    for (size_t i = 0; i < listed.count; i++)
        visit(listed.items[i]);
    arena_for_each(visit);
}
