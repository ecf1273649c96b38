#include "races.h"

#include <string.h>

#include "device/instrumentation/read_filter.h"
#include "device/instrumentation/replay.h"
#include "device/memory/shared.h"
#include "device/threads/pool.h"
#include "race_report.h"
#include "support/modules.h"
#include "unwritten_reads.h"
#include "written.h"

enum { MAX_COMPARED_BYTES = 64, MAX_RESTORED_CELLS = 8, MAX_HELD_BACK = 8, WIDEST_FLAG = 8 };

// Writing the value that is already there does no harm, but a hook runs before its write. So the
// latest write is judged later, when its value is in memory.
static struct {
    Conflict conflict; // its `earlier` is empty if there is none
    bool was_written, follows_a_write;
    unsigned shift, cell_count;
    char bytes[MAX_COMPARED_BYTES];
    Cell cells[MAX_RESTORED_CELLS];
} overwrite;

// Held back until the next barrier: if another thread writes there first, it is a race instead.
static _Thread_local Conflict *unwritten_reads;
static _Thread_local unsigned unwritten_count;

// Whether a thread has used an atomic's result, perhaps as the index of a slot to write.
static bool took_tickets;

static void start_grid(const Grid *grid) {
    const Module *module = module_at((const void *)grid->run_instrumented);
    if (module) shadow_code_origin = (const char *)module->load_address;
    ordering_start_grid();
    took_tickets = false;
}

static void end_grid(const Grid *grid) {
    (void)grid;
    shadow_clear(true);
}

static void start_block(uint64_t number, uint64_t sample_weight) {
    (void)sample_weight;
    if (ordering_is_near_overflow() && pool_is_alone()) {
        shadow_clear(true);
        ordering_start_grid();
    }
    ordering_start_block(number);
}

static void report(const Conflict *race) {
    for (unsigned i = 0; i < unwritten_count; i++)
        if (unwritten_reads[i].region == race->region) unwritten_reads[i].bytes = 0;
    race_report(race);
}

static inline void remember_other(Cell *cell, AccessRecord access) {
    const AccessRecord oldest = cell->others[0];
    const bool alike = !oldest.epoch.who || is_atomic(oldest.kind) == is_atomic(access.kind);
    cell->others[!(alike && ordering_precedes(oldest.epoch, access.epoch))] = access;
}

void races_remember_read(Cell *cell, AccessRecord read) {
    remember_other(cell, read);
}

// To the other threads, a write that changed nothing was only a read.
static void count_as_read(const Conflict *write) {
    AccessRecord read = write->access;
    read.kind = ACCESS_READ;
    Chunk *const *chunks = state_of(write->region)->shadow;
    for (unsigned i = 0; chunks && i < overwrite.cell_count; i++) {
        const size_t at = write->offset + ((size_t)i << overwrite.shift);
        Chunk *chunk = chunks[at >> CHUNK_SHIFT];
        if (!chunk || chunk->shift != overwrite.shift ||
            overwrite.cells[i].write.kind == ACCESS_ASYNC_WRITE)
            return;
        remember_other(&overwrite.cells[i], read);
        chunk->cells[at % CHUNK_BYTES >> chunk->shift] = overwrite.cells[i];
    }
}

static void resolve_overwrite(void) {
    if (!overwrite.conflict.region) return;
    const Conflict write = overwrite.conflict;
    overwrite.conflict.region = NULL;
    const bool is_silent =
        overwrite.was_written && write.bytes <= MAX_COMPARED_BYTES &&
        memcmp(overwrite.bytes, write.region->base + write.offset, write.bytes) == 0;
    if (!is_silent && write.earlier.epoch.who) report(&write);
    if (is_silent && !overwrite.follows_a_write && write.access.kind == ACCESS_WRITE)
        count_as_read(&write);
}

static const void *unwritten_shared_read(void) {
    for (unsigned i = 0; i < unwritten_count; i++)
        if (unwritten_reads[i].bytes && unwritten_reads[i].region->kind == EMU_SHARED)
            return access_code(unwritten_reads[i].access);
    return NULL;
}

static void forgive_unwritten_shared(void) {
    for (unsigned i = 0; i < unwritten_count; i++)
        if (unwritten_reads[i].region->kind == EMU_SHARED) unwritten_reads[i].bytes = 0;
}

static void report_unwritten_reads(void) {
    for (unsigned i = 0; i < unwritten_count; i++)
        if (unwritten_reads[i].bytes) unwritten_read_found(&unwritten_reads[i]);
    unwritten_count = 0;
}

// Replays the block with other values in its shared memory, to see whether its output changes.
static bool unwritten_shared_matters(const void *code) {
    static const int bytes[] = {0, 0x4B, 0xCB, 0xFF}; // the last is a NaN, which survives * 0
    if (!replay_is_affordable_at(hash_mix(0, (uintptr_t)code))) return false;
    if (!replay_begin()) return true;
    bool matters = false;
    for (size_t i = 0; i < COUNT_OF(bytes) && !matters; i++) {
        shared_fill(bytes[i]);
        matters = !replay_gives_same_output((Variation){0});
    }
    replay_end();
    return matters;
}

static void end_block(void) {
    const void *read = emu_settings.checks == EMU_ALL_CHECKS ? NULL : unwritten_shared_read();
    if (read && !unwritten_shared_matters(read)) forgive_unwritten_shared();
    report_unwritten_reads();
}

static void drop_block(void) {
    resolve_overwrite();
    report_unwritten_reads();
}

static void open_barrier(void) {
    resolve_overwrite();
    // Without --sanitize, such a read waits for the block's end, to see whether it matters.
    if (emu_settings.checks == EMU_ALL_CHECKS || !unwritten_shared_read()) report_unwritten_reads();
    ordering_barrier();
}

static bool is_volatile(AccessKind kind) {
    return kind == ACCESS_VOLATILE_READ || kind == ACCESS_VOLATILE_WRITE;
}

// Whether the access can hand data over to another thread: a flag's write, or an atomic whose
// result is used.
static bool hands_over(AccessKind kind) {
    return kind == ACCESS_VOLATILE_WRITE || (is_atomic(kind) && kind != ACCESS_BLIND_ATOMIC);
}

// Flags and locks are touched by many threads at once, by design. An array that is only
// declared volatile, in the hope that a warp runs in lock step, is no flag.
static bool is_by_design(const Region *region, AccessRecord earlier, AccessRecord now) {
    const AccessKind a = earlier.kind, b = now.kind;
    if (a >= ACCESS_COMPARE_AND_SWAP || b >= ACCESS_COMPARE_AND_SWAP) return true;
    if ((is_atomic(a) || a == ACCESS_VOLATILE_READ) && (is_atomic(b) || b == ACCESS_VOLATILE_READ))
        return true;
    if (hands_over(a) && ordering_has_heard_since(earlier.epoch) && !is_volatile(b)) return true;
    if (!is_volatile(a) || !is_volatile(b)) return false;
    if (a == b) return ordering_has_heard_since(earlier.epoch);
    const bool same_warp = earlier.epoch.who / WARP_SIZE == now.epoch.who / WARP_SIZE;
    return region->bytes <= WIDEST_FLAG || (region->kind != EMU_SHARED && !same_warp);
}

__attribute__((noinline)) static void on_conflict(Conflict here, AccessRecord earlier) {
    here.earlier = earlier;
    if (earlier.kind != ACCESS_ASYNC_WRITE && is_by_design(here.region, earlier, here.access))
        return;
    if (!only_writes(here.access.kind) || is_atomic(earlier.kind) || !overwrite.was_written) {
        report(&here);
        return;
    }
    overwrite.follows_a_write |= only_writes(earlier.kind);
    if (!overwrite.conflict.earlier.epoch.who) overwrite.conflict.earlier = earlier;
}

static inline void begin_overwrite(const Conflict *write) {
    overwrite.conflict = *write;
    overwrite.follows_a_write = false;
    overwrite.cell_count = 0;
    if (write->bytes <= MAX_COMPARED_BYTES)
        memcpy(overwrite.bytes, write->region->base + write->offset, write->bytes);
}

static void learn_from(const Cell *cell, AccessKind kind) {
    if (cell->write.kind == ACCESS_VOLATILE_WRITE || kind != ACCESS_ATOMIC)
        ordering_acquire(cell->write.epoch.time);
    for (int i = 0; i < 2; i++)
        if (is_atomic(cell->others[i].kind)) ordering_acquire(cell->others[i].epoch.time);
}

static void check_cell(Cell *cell, const Conflict *here) {
    const AccessRecord access = here->access;
    const AccessKind kind = access.kind;
    if (kind == ACCESS_POLL) return;
    const bool unfinished = cell->write.kind == ACCESS_ASYNC_WRITE && !only_writes(kind);
    if (unfinished || !ordering_precedes(cell->write.epoch, access.epoch))
        on_conflict(*here, cell->write);
    for (int i = 0; i < 2; i++) {
        const AccessRecord other = cell->others[i];
        const bool may_conflict = only_writes(kind) || is_atomic(other.kind) != is_atomic(kind);
        if (may_conflict &&
            (!ordering_precedes(other.epoch, access.epoch) ||
             (other.kind == ACCESS_ASYNC_READ && ordering_rests_on_own_wait(other.epoch))))
            on_conflict(*here, other);
    }
    if (only_writes(kind))
        *cell = (Cell){.write = access};
    else
        remember_other(cell, access);
}

static void hold_back_unwritten(const Conflict *read) {
    for (unsigned i = 0; i < unwritten_count; i++)
        if (unwritten_reads[i].access.code == read->access.code) return;
    if (!unwritten_reads) unwritten_reads = zeroed_for_thread(MAX_HELD_BACK * sizeof *read);
    if (unwritten_count < MAX_HELD_BACK) unwritten_reads[unwritten_count++] = *read;
}

// Each block has shared memory of its own, so what another left in a cell is void.
static bool is_written_in_shared(Cell *cell) {
    if (is_this_cluster(cell->write.epoch)) return true;
    if (!is_this_cluster(cell->others[0].epoch)) *cell = (Cell){0};
    return is_atomic(cell->others[0].kind) || is_atomic(cell->others[1].kind);
}

__attribute__((noinline)) static void check_fully(Region *region, size_t offset, size_t bytes,
                                                  AccessKind kind, uint32_t code) {
    const bool is_shared = region->kind == EMU_SHARED,
               learns = kind != ACCESS_READ && kind != ACCESS_ASYNC_READ && !only_writes(kind) &&
                        kind != ACCESS_BLIND_ATOMIC;
    if (!only_reads(kind)) {
        resolve_overwrite();
        ordering_publish();
    }
    const AccessRecord access = {ordering_now(), kind, code};
    took_tickets |= learns && is_atomic(kind);

    const Conflict here = {.region = region, .offset = offset, .bytes = bytes, .access = access};
    const unsigned shift = (offset | bytes) % (1 << WORD_SHIFT) == 0 ? WORD_SHIFT : 0;
    bool any_written = !is_shared && written_any(region, offset, bytes);
    if (only_writes(kind)) begin_overwrite(&here);
    for (size_t at = offset; at < offset + bytes;) {
        Chunk *chunk = shadow_chunk(region, at, shift);
        Cell *cell = &chunk->cells[at % CHUNK_BYTES >> chunk->shift];
        if (is_shared) any_written |= is_written_in_shared(cell);
        if (learns && (kind != ACCESS_VOLATILE_READ || !is_shared || region->bytes <= WIDEST_FLAG))
            learn_from(cell, kind);
        if (only_writes(kind) && overwrite.cell_count < MAX_RESTORED_CELLS) {
            overwrite.shift = chunk->shift;
            overwrite.cells[overwrite.cell_count++] = *cell;
        }
        if (only_writes(kind)) overwrite.was_written = any_written;
        check_cell(cell, &here);
        at += (size_t)1 << chunk->shift;
    }
    // A struct may be copied whole while its padding is unwritten, so one written byte will do.
    if (!any_written && !only_writes(kind) && kind != ACCESS_EXCHANGE) hold_back_unwritten(&here);
    if (!is_shared && !only_reads(kind)) written_mark(region, offset, bytes);
    if (took_tickets && only_writes(kind)) state_of(region)->may_be_sparse = true;
}

// By far the commonest access: a plain read of one word, which was written well before, and which
// only plain reads have touched since. Returns false for any other.
static inline bool note_quiet_read(const Region *region, size_t offset, uint32_t code) {
    Chunk *chunk =
        state_of(region)->shadow ? state_of(region)->shadow[offset >> CHUNK_SHIFT] : NULL;
    if (!chunk || !chunk->shift) return false;
    Cell *cell = &chunk->cells[offset % CHUNK_BYTES >> WORD_SHIFT];
    const bool is_settled = cell->write.epoch.who ? cell->write.kind == ACCESS_WRITE &&
                                                        is_before_barrier(&cell->write.epoch)
                                                  : written_word(region, offset);
    AccessRecord *slot = cell->others;
    if (!is_settled || slot[0].kind != ACCESS_READ || slot[1].kind != ACCESS_READ) return false;
    const uint32_t who = ordering_now().who;
    slot += slot->epoch.who && slot->epoch.who != who && !is_before_barrier(&slot->epoch);
    slot->epoch.who = who;
    slot->epoch.time = ordering_clock;
    slot->code = code;
    const Epoch first = cell->others[0].epoch;
    // Once two threads have read it, a third read can show no race that those would not. If both
    // are in one warp, __syncwarp could order them, so other warps' reads must still be recorded.
    if (slot != cell->others && first.time == ordering_clock && is_this_block(first))
        read_filter_add(region->base + offset, first.who / WARP_SIZE == who / WARP_SIZE
                                                   ? emu_block->thread->number / WARP_SIZE
                                                   : ANY_WARP);
    return true;
}

// The commonest write: a word of a tile is refilled, and a barrier follows all its earlier uses.
static inline bool note_quiet_write(Region *region, size_t offset, uint32_t code) {
    Chunk *chunk =
        state_of(region)->shadow ? state_of(region)->shadow[offset >> CHUNK_SHIFT] : NULL;
    if (region->kind != EMU_SHARED || !chunk || !chunk->shift) return false;
    resolve_overwrite();
    Cell *cell = &chunk->cells[offset % CHUNK_BYTES >> WORD_SHIFT];
    if (!is_before_barrier(&cell->write.epoch)) return false;
    for (int i = 0; i < 2; i++)
        if (cell->others[i].epoch.who && !is_before_barrier(&cell->others[i].epoch)) return false;
    ordering_publish();
    const AccessRecord write = {ordering_now(), ACCESS_WRITE, code};
    begin_overwrite(
        &(Conflict){.region = region, .offset = offset, .bytes = 1 << WORD_SHIFT, .access = write});
    overwrite.was_written = true;
    overwrite.shift = WORD_SHIFT;
    overwrite.cells[overwrite.cell_count++] = *cell;
    *cell = (Cell){.write = write};
    return true;
}

void races_check(const MemoryAccess *access) {
    Region *region = access->region;
    const size_t offset = (size_t)((const char *)access->address - region->base);
    const uint32_t code = (uint32_t)((const char *)access->code - shadow_code_origin);
    const bool is_word = access->bytes == 1 << WORD_SHIFT && offset % (1 << WORD_SHIFT) == 0;
    if (is_word && access->kind == ACCESS_READ && note_quiet_read(region, offset, code)) return;
    if (is_word && access->kind == ACCESS_WRITE && note_quiet_write(region, offset, code)) return;
    check_fully(region, offset, access->bytes, access->kind, code);
}

LISTENER(.grid_starting = start_grid, .grid_ended = end_grid, .block_starting = start_block,
         .block_ended = end_block, .block_abandoned = drop_block, .barrier_opened = open_barrier,
         .thread_pausing = resolve_overwrite, .thread_ending = resolve_overwrite,
         .access = races_check);
