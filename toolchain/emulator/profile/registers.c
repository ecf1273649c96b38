#include "registers.h"

#include <string.h>

// Addresses this close, or in one struct, are assumed to be constant offsets from one pointer.
// The compiler then knows that they do not overlap.
enum { CONSTANT_OFFSET = 16 };

void registers_wait(Registers *registers) {
    registers->has_waited[0] = registers->has_waited[1] = true;
}

void registers_forget(Registers *registers) {
    registers->known_count = 0;
    registers->forgettings++;
}

void registers_leave_loop(Registers *registers, uint8_t rolled_loops_left) {
    for (uint32_t i = registers->known_count; i-- > 0;)
        if (registers->known[i].rolled_loops > rolled_loops_left)
            registers->known[i] = registers->known[--registers->known_count];
}

static bool are_near(const Region *region, uintptr_t a, uintptr_t b) {
    const uintptr_t base = (uintptr_t)region->base;
    const size_t reach = region->element.is_struct ? region->element.bytes : CONSTANT_OFFSET;
    return b >= base && (a - base) / reach == (b - base) / reach;
}

// Each __shared__ array and each variable is known to be apart. Pointers are, only with
// __restrict__.
static AliasClass *class_of(Registers *registers, const Region *region, bool has_restrict) {
    if (!region->name && !has_restrict) return &registers->classes[0];
    return &registers->classes[1 + region->serial % (ALIAS_CLASSES - 1)];
}

static Known *find(Registers *registers, uintptr_t address, size_t bytes) {
    for (Known *known = registers->known; known < registers->known + registers->known_count;
         known++)
        if (address - known->address < known->bytes &&
            address + bytes <= known->address + known->bytes)
            return known;
    return NULL;
}

static Known *make_room(Registers *registers) {
    if (registers->known_count < KNOWN_VALUES) return &registers->known[registers->known_count++];
    Known *oldest = registers->known;
    for (Known *known = registers->known; known < registers->known + KNOWN_VALUES; known++)
        if (known->used_at < oldest->used_at) oldest = known;
    return oldest;
}

// A load waits for the one before if that gave it its index, or its pointer.
static bool starts_round(Registers *registers, const Region *region, uintptr_t address,
                         size_t bytes) {
    const uint64_t before = registers->last_loaded, size = GREATER(region->element.bytes, 1);
    bool *has_waited = &registers->has_waited[region->kind == EMU_SHARED];
    const bool starts = *has_waited || address - before < size ||
                        (before && address - (uintptr_t)region->base - before * size < size);
    *has_waited = false;
    registers->last_loaded = 0;
    memcpy(&registers->last_loaded, (const void *)address, LESSER(bytes, sizeof before));
    return starts;
}

AccessFate registers_access(Registers *registers, const Region *region, bool has_restrict,
                            uintptr_t address, size_t bytes, AccessKind kind) {
    AliasClass *class = class_of(registers, region, has_restrict);
    if (kind != ACCESS_READ && kind != ACCESS_WRITE) {
        if (!only_reads(kind)) class->stores++;
        class->loads++;
        const bool starts = registers->has_waited[region->kind == EMU_SHARED];
        if (only_reads(kind)) registers->has_waited[region->kind == EMU_SHARED] = false;
        return (AccessFate){.starts_round = starts};
    }
    const bool stores = kind == ACCESS_WRITE, is_near = are_near(region, address, class->latest);
    Known *known = find(registers, address, bytes);
    const bool is_current = known && known->stores == class->stores;
    const bool is_needless =
        is_current && (!stores || (known->is_stored && known->loads == class->loads));
    if (!is_needless && !is_near) (*(stores ? &class->stores : &class->loads))++;
    if (!is_needless) class->latest = address;
    const bool is_repeated = stores && !is_needless && known && known->is_stored;
    if (stores && (!has_restrict || region->kind == EMU_SHARED))
        registers->has_waited[region->kind == EMU_SHARED] = true;
    if (!known) known = make_room(registers);
    if (!is_needless)
        *known = (Known){address, (uint32_t)bytes, class->loads,           class->stores,
                         0,       stores,          registers->rolled_loops};
    known->used_at = ++registers->clock;
    return (AccessFate){is_needless, is_repeated,
                        !stores && !is_needless && starts_round(registers, region, address, bytes),
                        (uint64_t)(registers->forgettings + 1) << 32 |
                            (stores ? class->loads : class->stores)};
}
