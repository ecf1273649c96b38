// A programmatic dependent launch may start while the kernel ahead of it still runs. So until a
// thread has waited for that kernel, it must keep off the memory that the kernel uses.
#include <string.h>

#include "device/threads/block.h"
#include "pending.h"

// Of the running block. Blocks of a cluster take turns, each on a worker of its own.
static _Thread_local bool *has_waited, has_any_waited;

static void start_block(uint64_t number, uint64_t sample_weight) {
    (void)number, (void)sample_weight;
    if (!has_waited) has_waited = zeroed_for_good(MAX_BLOCK_THREADS);
    memset(has_waited, 0, MAX_BLOCK_THREADS);
    has_any_waited = false;
}

static void note_wait(void) {
    has_waited[emu_block->thread->number] = has_any_waited = true;
}

// One thread may wait for all, and then tell the rest.
static void pass_to_block(void) {
    if (has_any_waited) memset(has_waited, true, MAX_BLOCK_THREADS);
}

static void pass_to_thread(const SyncPoint *point) {
    (void)point;
    has_waited[emu_block->thread->number] |= has_any_waited;
}

static void pass_to_warp(unsigned warp, unsigned lanes, EmuWarpOperation operation) {
    (void)operation;
    bool any = false;
    FOR_EACH_LANE (lane, lanes)
        any |= has_waited[warp * WARP_SIZE + lane];
    FOR_EACH_LANE (lane, lanes)
        has_waited[warp * WARP_SIZE + lane] = any;
}

static void check(const MemoryAccess *access) {
    const Grid *grid = emu_block->grid;
    if (!grid->may_start_early || has_waited[emu_block->thread->number]) return;
    const size_t offset = (size_t)((const char *)access->address - access->region->base);
    const Use use = only_reads(access->kind)  ? USE_READ
                    : is_atomic(access->kind) ? USE_UPDATE
                                              : USE_WRITE;
    const Footprint *earlier =
        pending_just_before(access->region, offset, offset + access->bytes, use, grid->stamp);
    if (!earlier || !*earlier->work.kind ||
        !finding_begin(WARNING, "dependent launch does not wait", at_code(access->code)))
        return;
    finding_say("It %s byte %zu of %s,", access_verb(access->kind), offset,
                region_text(access->region).text);
    finding_say("which kernel %s %s. The launch at %s lets this kernel start before that one ends.",
                earlier->work.name, use_verb(earlier->use),
                place_text(at_site(grid->launch.site)).text);
    finding_end("Call cudaGridDependencySynchronize() before this line.");
}

static void start_grid(const Grid *grid) {
    static bool is_listening;
    if (!grid->may_start_early || is_listening) return;
    is_listening = true;
    listeners_add(&(Listener){.block_starting = start_block,
                              .earlier_grid_awaited = note_wait,
                              .barrier_opened = pass_to_block,
                              .thread_acquiring = pass_to_thread,
                              .warp_operation_completed = pass_to_warp,
                              .access = check});
}

LISTENER(.grid_starting = start_grid);
