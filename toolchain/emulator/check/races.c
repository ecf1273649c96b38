#include "races.h"

#include <string.h>

#include "history.h"
#include "race_report.h"
#include "threads/pool.h"
#include "well_read.h"
#include "written.h"

enum { MAX_COMPARED_BYTES = 64, MAX_HELD_BACK = 8, WIDEST_FLAG = 8 };

// Threads that write the same value do no harm, but a hook runs before its write. So a conflict
// of two writes is held back until the new value is in memory.
static Conflict overwrite;
static char overwritten[MAX_COMPARED_BYTES];

// Held back until the next barrier: if another thread writes there first, it is a race instead.
static _Thread_local Conflict unwritten_reads[MAX_HELD_BACK];
static _Thread_local unsigned unwritten_count;

_Thread_local WellRead *well_read;

static bool order_may_matter, took_tickets;

void races_start_grid(void) {
    ordering_start_grid();
    order_may_matter = took_tickets = false;
}

void races_end_grid(void) {
    history_clear(true);
}

bool races_order_may_matter(void) {
    return order_may_matter;
}

void races_start_block(uint64_t number) {
    if (ordering_is_worn_out() && pool_is_alone()) {
        history_clear(true);
        ordering_start_grid();
    }
    ordering_start_block(number);
}

static void report(const Conflict *race) {
    for (unsigned i = 0; i < unwritten_count; i++)
        if (unwritten_reads[i].region == race->region) unwritten_reads[i].bytes = 0;
    race_report(race);
}

void races_settle(void) {
    if (!overwrite.region) return;
    const Conflict race = overwrite;
    overwrite.region = NULL;
    if (race.bytes > MAX_COMPARED_BYTES ||
        memcmp(overwritten, race.region->base + race.offset, race.bytes) != 0)
        report(&race);
}

const void *races_unwritten_shared_read(void) {
    for (unsigned i = 0; i < unwritten_count; i++)
        if (unwritten_reads[i].bytes && unwritten_reads[i].region->kind == EMU_SHARED)
            return access_code(unwritten_reads[i].access);
    return NULL;
}

void races_forgive_unwritten_shared(void) {
    for (unsigned i = 0; i < unwritten_count; i++)
        if (unwritten_reads[i].region->kind == EMU_SHARED) unwritten_reads[i].bytes = 0;
}

void races_end_block(void) {
    for (unsigned i = 0; i < unwritten_count; i++)
        if (unwritten_reads[i].bytes) race_report_unwritten(&unwritten_reads[i]);
    unwritten_count = 0;
}

void races_drop_block(void) {
    races_settle();
    races_end_block();
}

void races_barrier(void) {
    races_settle();
    // Without --sanitize, such a read waits for the block's end, to see whether it matters.
    if (emu_settings.checks == EMU_ALL_CHECKS || !races_unwritten_shared_read()) races_end_block();
    ordering_barrier();
}

static bool is_volatile(AccessKind kind) {
    return kind == ACCESS_VOLATILE_READ || kind == ACCESS_VOLATILE_WRITE;
}

// A thread that acts on such an access's value, or writes a flag, hands over in one step.
static bool hands_over(AccessKind kind) {
    return kind == ACCESS_VOLATILE_WRITE || (is_atomic(kind) && kind != ACCESS_BLIND_ATOMIC);
}

// Flags and locks are touched by many threads at once, by design. An array that is only
// declared volatile, in the hope that a warp runs in lock step, is no flag.
static bool is_by_design(const Region *region, Access earlier, Access now) {
    const AccessKind a = earlier.kind, b = now.kind;
    if (a >= ACCESS_COMPARE_AND_SWAP || b >= ACCESS_COMPARE_AND_SWAP) return true;
    if ((is_atomic(a) || a == ACCESS_VOLATILE_READ) && (is_atomic(b) || b == ACCESS_VOLATILE_READ))
        return true;
    if (hands_over(a) && ordering_has_heard_since(earlier.moment) && !is_volatile(b)) return true;
    if (!is_volatile(a) || !is_volatile(b)) return false;
    if (a == b) return ordering_has_heard_since(earlier.moment);
    const bool same_warp = earlier.moment.who / WARP_SIZE == now.moment.who / WARP_SIZE;
    return region->bytes <= WIDEST_FLAG || (region->kind != EMU_SHARED && !same_warp);
}

__attribute__((noinline)) static void judge(Conflict here, Access earlier) {
    here.earlier = earlier;
    if (earlier.kind != ACCESS_ASYNC_WRITE && is_by_design(here.region, earlier, here.access))
        return;
    if (!only_writes(here.access.kind) || !only_writes(earlier.kind)) {
        report(&here);
    } else if (!overwrite.region) {
        overwrite = here;
        if (here.bytes <= MAX_COMPARED_BYTES)
            memcpy(overwritten, here.region->base + here.offset, here.bytes);
    }
}

static inline void remember_other(Cell *cell, Access access) {
    const Access oldest = cell->others[0];
    const bool alike = !oldest.moment.who || is_atomic(oldest.kind) == is_atomic(access.kind);
    cell->others[!(alike && ordering_precedes(oldest.moment, access.moment))] = access;
}

static void learn_from(const Cell *cell, AccessKind kind) {
    if (cell->write.kind == ACCESS_VOLATILE_WRITE || kind != ACCESS_ATOMIC)
        ordering_acquire(cell->write.moment.time);
    for (int i = 0; i < 2; i++)
        if (is_atomic(cell->others[i].kind)) ordering_acquire(cell->others[i].moment.time);
}

static void check_cell(Cell *cell, const Conflict *here) {
    const Access access = here->access;
    const AccessKind kind = access.kind;
    if (kind == ACCESS_POLL) return;
    const bool unfinished = cell->write.kind == ACCESS_ASYNC_WRITE && !only_writes(kind);
    if (unfinished || !ordering_precedes(cell->write.moment, access.moment))
        judge(*here, cell->write);
    for (int i = 0; i < 2; i++) {
        const Access other = cell->others[i];
        const bool may_conflict = only_writes(kind) || is_atomic(other.kind) != is_atomic(kind);
        if (may_conflict && !ordering_precedes(other.moment, access.moment)) judge(*here, other);
    }
    if (only_writes(kind))
        *cell = (Cell){.write = access};
    else
        remember_other(cell, access);
}

static void hold_back_unwritten(const Conflict *read) {
    for (unsigned i = 0; i < unwritten_count; i++)
        if (unwritten_reads[i].access.code == read->access.code) return;
    if (unwritten_count < MAX_HELD_BACK) unwritten_reads[unwritten_count++] = *read;
}

// Each block has shared memory of its own, so what another left in a cell is void.
static bool is_written_in_shared(Cell *cell) {
    if (is_this_block(cell->write.moment)) return true;
    if (!is_this_block(cell->others[0].moment)) *cell = (Cell){0};
    return is_atomic(cell->others[0].kind) || is_atomic(cell->others[1].kind);
}

__attribute__((noinline)) static void check_fully(Region *region, size_t offset, size_t bytes,
                                                  AccessKind kind, uint32_t code) {
    const bool is_shared = region->kind == EMU_SHARED,
               learns = kind != ACCESS_READ && !only_writes(kind) && kind != ACCESS_BLIND_ATOMIC;
    if (!only_reads(kind)) {
        races_settle();
        ordering_publish();
    }
    const Access access = {ordering_now(), kind, code};
    order_may_matter |= learns || is_atomic(kind);
    took_tickets |= learns && is_atomic(kind);

    const Conflict here = {.region = region, .offset = offset, .bytes = bytes, .access = access};
    const unsigned shift = (offset | bytes) % (1 << WORD_SHIFT) == 0 ? WORD_SHIFT : 0;
    bool any_written = !is_shared && written_any(region, offset, bytes);
    for (size_t at = offset; at < offset + bytes;) {
        Chunk *chunk = history_chunk(region, at, shift);
        Cell *cell = &chunk->cells[at % CHUNK_BYTES >> chunk->shift];
        if (is_shared) any_written |= is_written_in_shared(cell);
        if (learns && (kind != ACCESS_VOLATILE_READ || !is_shared || region->bytes <= WIDEST_FLAG))
            learn_from(cell, kind);
        check_cell(cell, &here);
        at += (size_t)1 << chunk->shift;
    }
    // A struct may be copied whole while its padding is unwritten, so one written byte will do.
    if (!any_written && !only_writes(kind) && kind != ACCESS_EXCHANGE) hold_back_unwritten(&here);
    if (!is_shared && !only_reads(kind)) written_mark(region, offset, bytes);
    if (took_tickets && only_writes(kind)) region->may_be_sparse = true;
}

// By far the commonest access: a plain read of one word, which was written well before, and which
// only plain reads have touched since. Returns false for any other.
static inline bool note_quiet_read(const Region *region, size_t offset, uint32_t code) {
    Chunk *chunk = region->history ? region->history[offset >> CHUNK_SHIFT] : NULL;
    if (!chunk || !chunk->shift) return false;
    Cell *cell = &chunk->cells[offset % CHUNK_BYTES >> WORD_SHIFT];
    const bool is_settled = cell->write.moment.who ? cell->write.kind == ACCESS_WRITE &&
                                                         is_before_barrier(&cell->write.moment)
                                                   : region->all_written;
    Access *slot = cell->others;
    if (!is_settled || slot[0].kind != ACCESS_READ || slot[1].kind != ACCESS_READ) return false;
    const uint32_t who = ordering_now().who;
    slot += slot->moment.who && slot->moment.who != who && !is_before_barrier(&slot->moment);
    slot->moment.who = who;
    slot->moment.time = ordering_clock;
    slot->code = code;
    const Moment first = cell->others[0].moment;
    if (well_read && slot != cell->others && first.time == ordering_clock && is_this_block(first))
        *well_read_slot(region->base + offset) = (WellRead){
            region->base + offset, ordering_clock,
            first.who / WARP_SIZE == who / WARP_SIZE ? emu_block->thread->number / WARP_SIZE
                                                     : ANY_WARP};
    return true;
}

void races_check(Region *region, const void *address, size_t bytes, AccessKind kind,
                 const void *code) {
    const size_t offset = (size_t)((const char *)address - region->base);
    const uint32_t code_offset = (uint32_t)((const char *)code - __executable_start);
    if (kind != ACCESS_READ || bytes != 1 << WORD_SHIFT || offset % (1 << WORD_SHIFT) ||
        !note_quiet_read(region, offset, code_offset))
        check_fully(region, offset, bytes, kind, code_offset);
}
