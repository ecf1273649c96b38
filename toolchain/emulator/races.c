#include "races.h"

#include <stdlib.h>
#include <string.h>

#include "block.h"
#include "diagnosis.h"
#include "ordering.h"

enum { WORD_SHIFT = 2, MAX_COMPARED_BYTES = 64, WIDEST_SCALAR = 8 };

typedef struct Access {
    Moment moment;
    AccessKind kind;
    int32_t code; // relative to races_check, to keep the history small
} Access;

// One for each word of a region, or for each byte once anything narrower has been touched.
typedef struct History {
    Access write, oldest_read, latest_read;
} History;

typedef struct Finding {
    const Region *region; // null when there is none
    size_t offset;
    Access access, earlier;
} Finding;

// Threads that write the same value do no harm, but a hook runs before its write. So a conflict
// of two writes is held back until the new value is in memory.
static Finding overwrite;
static char overwritten[MAX_COMPARED_BYTES];
static size_t overwritten_bytes;

// Held back until the next barrier: if another thread writes there first, it is a race instead.
static Finding unwritten_read;

static const char *const verbs[] = {"reads", "writes", "atomically updates", "atomically updates"};

static Phrase place_of(Access access) {
    return diagnosis_code((const char *)races_check + access.code);
}

static uint3 thread_of(Access access) {
    return emu_block->threads[access.moment.thread].index;
}

static _Noreturn void diagnose_race(Finding race) {
    const uint3 block = block_unflatten(ordering_block_number(race.earlier.moment), gridDim);
    diagnosis_begin(race.region->kind == EMU_SHARED ? "race in shared memory"
                                                    : "race in global memory",
                    place_of(race.access).text, thread_of(race.access));
    diagnosis_say("It %s byte %zu of %s,", verbs[race.access.kind], race.offset,
                  diagnosis_region(race.region).text);
    diagnosis_say("which thread %s of block %s %s at %s.",
                  diagnosis_index(thread_of(race.earlier)).text, diagnosis_index(block).text,
                  verbs[race.earlier.kind], place_of(race.earlier).text);
    diagnosis_end(race.earlier.moment.block == race.access.moment.block
                      ? "Nothing orders the two. Put __syncthreads() between them, give each "
                        "thread its own element, or use an atomic operation."
                      : "Blocks run in any order and share no barrier. Give each its own elements, "
                        "use an atomic operation, or launch two kernels.");
}

static void report_unwritten_read(void) {
    if (!unwritten_read.region) return;
    diagnosis_begin("read of unwritten shared memory", place_of(unwritten_read.access).text,
                    thread_of(unwritten_read.access));
    diagnosis_say("It reads byte %zu of %s, which no thread of this block has written.",
                  unwritten_read.offset, diagnosis_region(unwritten_read.region).text);
    diagnosis_end("Shared memory starts with whatever was left there. Write every element that "
                  "will be read, in threads past the end of the data too.");
}

void races_settle(void) {
    if (!overwrite.region) return;
    if (overwritten_bytes > MAX_COMPARED_BYTES ||
        memcmp(overwritten, overwrite.region->base + overwrite.offset, overwritten_bytes) != 0)
        diagnose_race(overwrite);
    overwrite.region = NULL;
}

void races_start_grid(void) {
    ordering_start_grid();
}
void races_start_block(void) {
    ordering_start_block();
}
void races_finish_block(void) {
    report_unwritten_read();
}
void races_warp_barrier(unsigned warp, unsigned lanes) {
    ordering_warp_barrier(warp, lanes);
}

void races_barrier(void) {
    races_settle();
    report_unwritten_read();
    ordering_barrier();
}

void races_forget(Region *region) {
    free(region->history);
    region->history = NULL;
}

static void prepare_history(Region *region, unsigned shift) {
    History *words = region->history;
    History *history = calloc((region->bytes >> shift) + 1, sizeof *history);
    if (!history) diagnose_host("the sanitizer has run out of memory. Try a smaller size.");
    for (size_t byte = 0; words && byte < region->bytes; byte++)
        history[byte] = words[byte >> WORD_SHIFT];
    free(words);
    region->history = history;
    region->granule_shift = shift;
}

// A lock's word is swapped, read and cleared by many threads at once, by design.
static bool conflicts(Access earlier, AccessKind kind) {
    if (earlier.kind == ACCESS_SWAP || kind == ACCESS_SWAP) return false;
    if (earlier.kind == ACCESS_ATOMIC && kind == ACCESS_ATOMIC) return false;
    return !ordering_precedes_now(earlier.moment);
}

static void note_read(History *history, Finding here) {
    here.earlier = history->write;
    if (conflicts(here.earlier, ACCESS_READ)) diagnose_race(here);
    if (ordering_precedes_now(history->oldest_read.moment)) history->oldest_read = here.access;
    history->latest_read = here.access;
}

static void note_write(History *history, Finding here, size_t bytes) {
    const AccessKind kind = here.access.kind;
    here.earlier = history->oldest_read;
    if (conflicts(here.earlier, kind)) diagnose_race(here);
    here.earlier = history->latest_read;
    if (conflicts(here.earlier, kind)) diagnose_race(here);
    here.earlier = history->write;
    if (conflicts(here.earlier, kind)) {
        if (kind != ACCESS_WRITE || here.earlier.kind != ACCESS_WRITE) diagnose_race(here);
        if (!overwrite.region) {
            overwrite = here;
            overwritten_bytes = bytes;
            if (bytes <= MAX_COMPARED_BYTES)
                memcpy(overwritten, here.region->base + here.offset, bytes);
        }
    }
    history->write = here.access;
}

void races_check(Region *region, const void *address, size_t bytes, AccessKind kind,
                 const void *code) {
    const size_t offset = (const char *)address - region->base;
    const unsigned shift = (offset | bytes) % (1 << WORD_SHIFT) == 0 ? WORD_SHIFT : 0;
    if (!region->history || shift < region->granule_shift) prepare_history(region, shift);
    History *history = &region->history[offset >> region->granule_shift];
    const size_t count = bytes >> region->granule_shift;

    if (kind != ACCESS_READ) races_settle();
    if (kind >= ACCESS_ATOMIC)
        ordering_atomic(history->write.kind >= ACCESS_ATOMIC ? history->write.moment : (Moment){0});

    const Access access = {ordering_now(), kind,
                           (int32_t)((const char *)code - (const char *)races_check)};
    const Finding here = {.region = region, .offset = offset, .access = access};
    size_t written = 0;
    for (size_t i = 0; i < count; i++) {
        // Each block has shared memory of its own.
        if (region->kind == EMU_SHARED) {
            if (history[i].write.moment.block == access.moment.block)
                written++;
            else if (history[i].latest_read.moment.block != access.moment.block)
                history[i] = (History){0};
        }
        if (kind == ACCESS_READ)
            note_read(&history[i], here);
        else
            note_write(&history[i], here, bytes);
    }

    // A struct may be copied whole while its padding is unwritten.
    const bool unwritten = bytes > WIDEST_SCALAR ? written == 0 : written < count;
    if (region->kind == EMU_SHARED && unwritten && !unwritten_read.region &&
        (kind == ACCESS_READ || kind == ACCESS_ATOMIC))
        unwritten_read = here;
}
