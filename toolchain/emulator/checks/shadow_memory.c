#include "shadow_memory.h"

#include <stdlib.h>
#include <string.h>

#include "pending.h"
#include "support/budget.h"

// With no flag, the shadow memory is cleared at this size.
enum { MOST_BYTES = 120 << 20 };

static ARRAY_OF(Region *) regions; // that have any
static ARRAY_OF(Chunk *) spare[2];
static size_t bytes_in_use;

const char *shadow_code_origin;

static size_t chunk_bytes(unsigned shift) {
    return sizeof(Chunk) + (CHUNK_BYTES >> shift) * sizeof(Cell);
}

static size_t chunks_in(const Region *region) {
    return (region->bytes >> CHUNK_SHIFT) + 1;
}

static Chunk *take_chunk(unsigned shift) {
    bytes_in_use += chunk_bytes(shift);
    if (spare[!shift].count > 0)
        return memset(spare[!shift].items[--spare[!shift].count], 0, chunk_bytes(shift));
    for (int i = 0; i < 4 && spare[!!shift].count > 0; i++) // so that the two sizes do not add up
        free(spare[!!shift].items[--spare[!!shift].count]);
    return zeroed(1, chunk_bytes(shift));
}

static void give_back(Chunk *chunk) {
    bytes_in_use -= chunk_bytes(chunk->shift);
    *APPEND(spare[!chunk->shift]) = chunk;
}

// Past the table of chunks lie the bounds of those in use, so that a small launch need not scan it.
typedef struct Extent {
    size_t first, end;
} Extent;

static Extent *extent_of(const Region *region) {
    return (Extent *)(state_of(region)->shadow + chunks_in(region));
}

Chunk *shadow_make_chunk(Region *region, size_t offset, unsigned shift) {
    if (bytes_in_use > MOST_BYTES && emu_settings.checks != EMU_ALL_CHECKS) {
        shadow_clear(false);
        budget_note_skipped("races between distant blocks");
    }
    const size_t index = offset >> CHUNK_SHIFT;
    if (!state_of(region)->shadow) {
        RegionState *state = state_of(region);
        state->shadow = state->idle_shadow
                            ? state->idle_shadow
                            : zeroed(1, chunks_in(region) * sizeof(Chunk *) + sizeof(Extent));
        *extent_of(region) = (Extent){index, index};
        *APPEND(regions) = region;
    }
    Extent *extent = extent_of(region);
    *extent = (Extent){LESSER(extent->first, index), GREATER(extent->end, index + 1)};
    Chunk *coarse = state_of(region)->shadow[index], *chunk = take_chunk(shift);
    *chunk = (Chunk){region, index << CHUNK_SHIFT, shift};
    for (size_t byte = 0; coarse && byte < CHUNK_BYTES; byte++)
        chunk->cells[byte] = coarse->cells[byte >> WORD_SHIFT];
    if (coarse) give_back(coarse);
    return state_of(region)->shadow[index] = chunk;
}

// Volatile accesses are left out: they are how a kernel talks to the host while it runs.
static void list_touches(const Chunk *chunk, Touches touches[USES]) {
    for (size_t i = 0; i < (size_t)CHUNK_BYTES >> chunk->shift; i++) {
        const Cell *cell = &chunk->cells[i];
        const AccessRecord *other =
            &cell->others[cell->others[1].epoch.who && cell->others[0].kind == ACCESS_READ];
        const size_t start = chunk->offset + (i << chunk->shift),
                     end = start + (1u << chunk->shift);
        if (cell->write.epoch.who) {
            if (cell->write.kind == ACCESS_WRITE) touches_add(&touches[USE_WRITE], start, end);
        } else if (other->epoch.who && other->kind != ACCESS_VOLATILE_READ) {
            touches_add(&touches[is_atomic(other->kind) ? USE_UPDATE : USE_READ], start, end);
        }
    }
}

static void drop(Region *region, bool tell_pending) {
    static Touches touches[USES];
    const Extent extent = *extent_of(region);
    for (size_t i = extent.first; i < extent.end; i++) {
        if (!state_of(region)->shadow[i]) continue;
        if (tell_pending) list_touches(state_of(region)->shadow[i], touches);
        give_back(state_of(region)->shadow[i]);
        state_of(region)->shadow[i] = NULL;
    }
    for (Use use = 0; use < USES; use++) {
        if (touches[use].count) pending_add(region, use, &touches[use]);
        touches[use].count = 0;
    }
    // Clearing a new table would cost a small launch far more than its own work. Shared memory
    // changes its size, and so needs one.
    const bool is_kept = region->kind != EMU_SHARED && emu_settings.checks == EMU_ALL_CHECKS;
    if (!is_kept) free(state_of(region)->shadow);
    state_of(region)->idle_shadow = is_kept ? state_of(region)->shadow : NULL;
    state_of(region)->shadow = NULL;
}

void shadow_clear(bool shared_too) {
    size_t kept = 0;
    for (size_t i = 0; i < regions.count; i++) {
        Region *region = regions.items[i];
        if (region->kind == EMU_SHARED && !shared_too)
            regions.items[kept++] = region;
        else if (state_of(region)->shadow)
            drop(region, pending_wants(region));
    }
    regions.count = kept;
}

static void forget(Region *region) {
    if (state_of(region)->shadow) drop(region, false);
    free(state_of(region)->idle_shadow);
    state_of(region)->idle_shadow = NULL;
}

LISTENER(.region_releasing = forget);
