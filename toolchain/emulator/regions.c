#include "regions.h"

#include <stdlib.h>
#include <string.h>

enum { RECENT_COUNT = 251, PAGE_SHIFT = 12 };

static Region **sorted;
static size_t count, capacity;
static Region *recent[RECENT_COUNT]; // by page: the sanitizer asks on every access

static size_t count_starting_by(const void *address) {
    size_t low = 0, high = count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if ((uintptr_t)sorted[middle]->base <= (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Region *regions_add(void *base, size_t bytes, EmuMemoryKind kind, const char *name) {
    if (count == capacity) {
        Region **grown = realloc(sorted, (2 * capacity + 16) * sizeof(Region *));
        if (!grown) return NULL;
        sorted = grown;
        capacity = 2 * capacity + 16;
    }
    Region *region = malloc(sizeof *region);
    if (!region) return NULL;
    *region = (Region){.base = base, .bytes = bytes, .kind = kind, .name = name};

    const size_t position = count_starting_by(base);
    memmove(&sorted[position + 1], &sorted[position], (count++ - position) * sizeof(Region *));
    sorted[position] = region;
    return region;
}

void regions_remove(Region *region) {
    const size_t after = count_starting_by(region->base);
    memmove(&sorted[after - 1], &sorted[after], (count-- - after) * sizeof(Region *));
    memset(recent, 0, sizeof recent);
    free(region->history);
    free(region);
}

Region *regions_containing(const void *address) {
    Region **guess = &recent[((uintptr_t)address >> PAGE_SHIFT) % RECENT_COUNT];
    if (*guess && region_holds(*guess, address, 1)) return *guess;
    const size_t after = count_starting_by(address);
    if (after == 0 || !region_holds(sorted[after - 1], address, 1)) return NULL;
    return *guess = sorted[after - 1];
}

Region *regions_nearest(const void *address) {
    const size_t after = count_starting_by(address);
    if (after == 0) return regions_at(0);
    Region *below = sorted[after - 1], *above = regions_at(after);
    if (!above || region_holds(below, address, 1)) return below;
    const uintptr_t at = (uintptr_t)address;
    return at - (uintptr_t)(below->base + below->bytes) <= (uintptr_t)above->base - at ? below
                                                                                       : above;
}

Region *regions_at(size_t position) {
    return position < count ? sorted[position] : NULL;
}
