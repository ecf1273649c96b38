#include "regions.h"

#include <search.h>
#include <stdlib.h>

#include "arena.h"
#include "report/source_line.h"

enum { ALIGNMENT = 256 }; // cudaMalloc's

static void *tree; // of the regions outside the arena

// Regions never overlap, so one that overlaps the key counts as equal to it.
static int by_address(const void *left, const void *right) {
    const Region *a = left, *b = right;
    if ((uintptr_t)a->base + a->bytes <= (uintptr_t)b->base) return -1;
    return (uintptr_t)b->base + b->bytes <= (uintptr_t)a->base;
}

Region *region_adopt(void *base, size_t bytes, EmuMemoryKind kind) {
    Region *region = malloc(sizeof *region);
    if (!region) return NULL;
    *region =
        (Region){.base = base, .bytes = bytes, .kind = kind, .live = true, .all_written = true};
    Region **placed = tsearch(region, &tree, by_address);
    if (placed && *placed == region) return region;
    free(region);
    return NULL;
}

Region *region_allocate(size_t bytes, EmuMemoryKind kind) {
    if (is_checking()) return arena_allocate(bytes, kind);
    void *base;
    if (posix_memalign(&base, ALIGNMENT, bytes) != 0) return NULL;
    Region *region = region_adopt(base, bytes, kind);
    if (!region) free(base);
    return region;
}

void region_release(Region *region) {
    free(region->written);
    region->written = NULL;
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

Phrase region_text(const Region *region) {
    static const char *const kinds[] = {
        [EMU_DEVICE] = "device",
        [EMU_MANAGED] = "managed",
        [EMU_PINNED] = "pinned",
        [EMU_REGISTERED] = "registered",
        [EMU_DEVICE_VARIABLE] = "__device__",
        [EMU_CONSTANT_VARIABLE] = "__constant__",
        [EMU_MANAGED_VARIABLE] = "__managed__",
        [EMU_SHARED] = "__shared__",
        [EMU_HEAP] = "kernel's own",
    };
    if (region->name)
        return phrase("%s %s (%zu bytes)", kinds[region->kind], region->name, region->bytes);
    return phrase("a %s allocation of %zu bytes", kinds[region->kind], region->bytes);
}

void region_say_origin(const Region *region) {
    if (region->made_at && source_line_of_call(region->made_at).file)
        finding_say("That memory was allocated at %s.", place_text(at_code(region->made_at)).text);
}
