// Follows Hopper's asynchronous work on shared memory until the wait that covers it: bulk copies
// into it, and reads of it by wgmma and by bulk copies.
#include "device/memory/region_table.h"
#include "device/threads/pool.h"
#include "race_report.h"
#include "races.h"

typedef struct Transfer {
    const void *mbarrier; // that a write tells, or null for a read
    unsigned queue;
    uint64_t batch; // a read's group, or a write's phase
    Region *region;
    size_t offset, bytes;
    uint32_t issued_at;
    const void *code;
} Transfer;

typedef ARRAY_OF(Transfer) Transfers;

// Of each block that is running. Writes are in common, since they may go to another block.
typedef struct Reads {
    Transfers in_flight;
    uint64_t open_batches[READ_QUEUES];
    uint32_t last_proxy_fence;
} Reads;

static Transfers writes;

static Reads *own_reads(void) {
    static _Thread_local Reads *reads;
    if (!reads) reads = zeroed_for_good(sizeof *reads);
    return reads;
}

// The checks of bounds have already dealt with one that misses its array.
static Transfer *add(Transfers *transfers, const void *start, size_t bytes, const void *code) {
    Region *region = regions_containing(start);
    if (!region || !region_holds(region, start, bytes)) return NULL;
    Transfer *transfer = APPEND(*transfers);
    *transfer = (Transfer){.region = region,
                           .offset = (size_t)((const char *)start - region->base),
                           .bytes = bytes,
                           .issued_at = ordering_clock,
                           .code = code};
    return transfer;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `cell` and `at` are names to declare
#define FOR_EACH_CELL(cell, at, transfer)                                                          \
    for (size_t at = (transfer)->offset, step_ = 0; at < (transfer)->offset + (transfer)->bytes;   \
         at += step_)                                                                              \
        for (Cell *cell = cell_at((transfer)->region, at, &step_); cell; cell = NULL)
// NOLINTEND(bugprone-macro-parentheses)

static Cell *cell_at(Region *region, size_t offset, size_t *bytes) {
    Chunk *chunk = shadow_chunk(region, offset, WORD_SHIFT);
    *bytes = (size_t)1 << chunk->shift;
    return &chunk->cells[offset % CHUNK_BYTES >> chunk->shift];
}

// ---- Writes

static void issue_write(const void *mbarrier, uint64_t phase, void *to, size_t bytes,
                        const void *code) {
    Transfer *write = add(&writes, to, bytes, code);
    if (write) write->mbarrier = mbarrier, write->batch = phase;
}

// The write counts as one by the first thread to pass the mbarrier, which hands it on to the rest.
static void finish_writes(const void *mbarrier, uint64_t phases_done, SyncPoint *point) {
    size_t kept = 0;
    FOR_EACH (write, writes) {
        if (write->mbarrier != mbarrier || write->batch >= phases_done) {
            writes.items[kept++] = *write;
            continue;
        }
        FOR_EACH_CELL(cell, at, write)
        if (cell->write.kind == ACCESS_ASYNC_WRITE && cell->write.epoch.time <= write->issued_at)
            cell->write = (AccessRecord){ordering_now(), ACCESS_BULK_WRITE, cell->write.code};
    }
    if (kept < writes.count) ordering_release(point);
    writes.count = kept;
}

// ---- Reads

static void note_proxy_fence(void) {
    ordering_publish();
    own_reads()->last_proxy_fence = ordering_clock;
}

static void check_for_proxy_fence(const Transfer *read) {
    FOR_EACH_CELL(cell, at, read) {
        if (cell->write.kind != ACCESS_WRITE || !is_this_block(cell->write.epoch) ||
            cell->write.epoch.time < own_reads()->last_proxy_fence)
            continue;
        if (!finding_begin(WARNING, "missing fence", at_code(read->code))) return;
        finding_say("It reads byte %zu of %s, which thread %s wrote at %s. wgmma and bulk copies "
                    "take another "
                    "path to shared memory, and may see the old value.",
                    at, region_text(read->region).text, index_text(thread_of(cell->write)).text,
                    place_text(at_code(access_code(cell->write))).text);
        finding_end("Have the threads that write run fence.proxy.async, before the barrier.");
        return;
    }
}

static void issue_read(unsigned queue, const void *from, size_t bytes, const void *code) {
    Transfer *read = add(&own_reads()->in_flight, from, bytes, code);
    if (!read) return;
    read->queue = queue;
    read->batch = own_reads()->open_batches[queue];
    check_for_proxy_fence(read);
}

static void commit_reads(unsigned queue) {
    own_reads()->open_batches[queue]++;
}

static bool is_intact(const Transfer *read) {
    FOR_EACH_CELL(cell, at, read) {
        if (cell->write.epoch.time <= read->issued_at) continue;
        race_report_refill(read->region, at, cell->write, read->code);
        return false;
    }
    return true;
}

// The read is recorded again, so that a later write must be ordered after this wait.
static void await_reads(unsigned queue, size_t groups_left, const SyncPoint *meeting) {
    Transfers *reads = &own_reads()->in_flight;
    size_t kept = 0;
    ordering_publish();
    if (meeting) ordering_note_wgmma_wait(meeting);
    FOR_EACH (read, *reads) {
        if (read->queue != queue || read->batch + groups_left >= own_reads()->open_batches[queue]) {
            reads->items[kept++] = *read;
        } else if (is_intact(read)) {
            const uint32_t code = (uint32_t)((const char *)read->code - shadow_code_origin);
            FOR_EACH_CELL(cell, at, read)
            races_remember_read(cell, (AccessRecord){ordering_now(), ACCESS_ASYNC_READ, code});
        }
    }
    reads->count = kept;
}

static void end_block(void) {
    const Transfers *reads = &own_reads()->in_flight;
    FOR_EACH (read, *reads) {
        if (!is_intact(read) || read->queue < FIRST_WGMMA_QUEUE ||
            !finding_begin(WARNING, "wgmma not waited for", at_code(read->code)))
            continue;
        finding_say(
            "The block ends, and no wait has covered this wgmma. Its results may not have come.");
        finding_end("Run wgmma.commit_group, and then wgmma.wait_group 0, before using them.");
    }
}

static void start_block(uint64_t number, uint64_t sample_weight) {
    (void)number, (void)sample_weight;
    own_reads()->in_flight.count = 0;
    own_reads()->last_proxy_fence = 0;
    if (pool_is_alone()) writes.count = 0;
}

static void start_grid(const Grid *grid) {
    (void)grid;
    writes.count = 0;
}

LISTENER(.grid_starting = start_grid, .block_starting = start_block, .block_ended = end_block,
         .bulk_write_issued = issue_write, .mbarrier_passed = finish_writes,
         .proxy_fence = note_proxy_fence, .async_read_issued = issue_read,
         .async_reads_committed = commit_reads, .async_reads_awaited = await_reads);
