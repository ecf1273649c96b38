#include "lane.h"

// Addresses this close, or in one struct, are taken to be one pointer with constant offsets, which
// cannot overlap.
enum { CONSTANT_OFFSET = 16 };

void lane_forget(Lane *lane) {
    lane->known_count = 0;
    lane->forgettings++;
}

void lane_leave_loop(Lane *lane, uint8_t rolled_loops_left) {
    for (uint32_t i = lane->known_count; i-- > 0;)
        if (lane->known[i].rolled_loops > rolled_loops_left)
            lane->known[i] = lane->known[--lane->known_count];
}

static bool are_near(const Region *region, uintptr_t a, uintptr_t b) {
    const uintptr_t base = (uintptr_t)region->base;
    const size_t reach = region->element.is_struct ? region->element.bytes : CONSTANT_OFFSET;
    return b >= base && (a - base) / reach == (b - base) / reach;
}

// Each __shared__ array and each variable is known to be apart. Pointers are, only with
// __restrict__.
static AliasClass *class_of(Lane *lane, const Region *region, bool has_restrict) {
    if (!region->name && !has_restrict) return &lane->classes[0];
    return &lane->classes[1 + region->serial % (ALIAS_CLASSES - 1)];
}

static Known *find(Lane *lane, uintptr_t address, size_t bytes) {
    for (Known *known = lane->known; known < lane->known + lane->known_count; known++)
        if (address - known->address < known->bytes &&
            address + bytes <= known->address + known->bytes)
            return known;
    return NULL;
}

static Known *make_room(Lane *lane) {
    if (lane->known_count < KNOWN_VALUES) return &lane->known[lane->known_count++];
    Known *oldest = lane->known;
    for (Known *known = lane->known; known < lane->known + KNOWN_VALUES; known++)
        if (known->used_at < oldest->used_at) oldest = known;
    return oldest;
}

Verdict lane_judge(Lane *lane, const Region *region, bool has_restrict, uintptr_t address,
                   size_t bytes, AccessKind kind) {
    AliasClass *class = class_of(lane, region, has_restrict);
    if (kind != ACCESS_READ && kind != ACCESS_WRITE) {
        if (!only_reads(kind)) class->stores++;
        class->loads++;
        return (Verdict){false, 0};
    }
    const bool stores = kind == ACCESS_WRITE, is_near = are_near(region, address, class->latest);
    Known *known = find(lane, address, bytes);
    const bool is_current = known && known->stores == class->stores;
    const bool is_needless =
        is_current && (!stores || (known->is_stored && known->loads == class->loads));
    if (!is_needless && !is_near) (*(stores ? &class->stores : &class->loads))++;
    if (!is_needless) class->latest = address;
    if (!known) known = make_room(lane);
    if (!is_needless)
        *known = (Known){address, (uint32_t)bytes, class->loads,      class->stores,
                         0,       stores,          lane->rolled_loops};
    known->used_at = ++lane->clock;
    return (Verdict){is_needless, (uint64_t)(lane->forgettings + 1) << 32 |
                                      (stores ? class->loads : class->stores)};
}
