#include "ordering.h"

#include <stdlib.h>
#include <string.h>

#include "block.h"
#include "diagnosis.h"

// An atomic operation publishes what its thread did before it, and what its block did before the
// last barrier. A later atomic operation on the same location acquires that. Locks and "the last
// block finishes the job" rest on this.
typedef struct Published {
    uint32_t by_block;
    uint32_t by_thread[];
} Published;

static uint32_t first_block, current_block, clock_now, last_barrier;
static uint32_t acquired[MAX_BLOCK_THREADS];
static uint32_t last_met[MAX_BLOCK_THREADS][WARP_SIZE]; // a thread and a lane, at __syncwarp
static bool warps_have_met;
static Published **published; // for each block of the grid that has used an atomic
static size_t published_count;

void ordering_start_grid(void) {
    for (size_t i = 0; i < published_count; i++)
        free(published[i]);
    free(published);
    published = NULL;
    published_count = 0;
    first_block = current_block + 1;
    clock_now = 1;
}

void ordering_start_block(void) {
    current_block++;
    last_barrier = 0;
    memset(acquired, 0, emu_block->size * sizeof *acquired);
    if (warps_have_met) memset(last_met, 0, sizeof last_met);
    warps_have_met = false;
}

static uint32_t later(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

void ordering_barrier(void) {
    last_barrier = ++clock_now;
    uint32_t latest = 0;
    for (unsigned t = 0; t < emu_block->size; t++)
        latest = later(latest, acquired[t]);
    for (unsigned t = 0; t < emu_block->size; t++)
        acquired[t] = latest;
}

void ordering_warp_barrier(unsigned warp, unsigned lanes) {
    uint32_t met[WARP_SIZE] = {0}, latest = 0;
    const unsigned first = warp * WARP_SIZE;
    clock_now++;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        if (!(lanes >> lane & 1)) continue;
        for (unsigned other = 0; other < WARP_SIZE; other++)
            met[other] = later(met[other], last_met[first + lane][other]);
        met[lane] = clock_now;
        latest = later(latest, acquired[first + lane]);
    }
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        if (!(lanes >> lane & 1)) continue;
        memcpy(last_met[first + lane], met, sizeof met);
        acquired[first + lane] = latest;
    }
    warps_have_met = true;
}

static void *allocated(void *memory) {
    if (!memory) diagnose_host("the sanitizer has run out of memory. Try a smaller size.");
    return memory;
}

static Published *published_by_current_block(void) {
    const size_t number = current_block - first_block;
    if (number >= published_count) {
        const size_t count = 2 * number + 1;
        published = allocated(realloc(published, count * sizeof(Published *)));
        while (published_count < count)
            published[published_count++] = NULL;
    }
    if (!published[number])
        published[number] = allocated(calloc(1 + emu_block->size, sizeof(uint32_t)));
    return published[number];
}

void ordering_atomic(Moment previous) {
    const unsigned thread = emu_block->current;
    if (previous.block >= first_block) acquired[thread] = later(acquired[thread], previous.time);
    Published *record = published_by_current_block();
    record->by_block = last_barrier;
    record->by_thread[thread] = ++clock_now;
}

Moment ordering_now(void) {
    return (Moment){current_block, clock_now, (uint16_t)emu_block->current};
}

bool ordering_precedes_now(Moment earlier) {
    if (earlier.block < first_block) return true;
    const unsigned thread = emu_block->current;
    if (earlier.block == current_block) {
        if (earlier.thread == thread || earlier.time < last_barrier) return true;
        if (earlier.thread / WARP_SIZE == thread / WARP_SIZE &&
            earlier.time < last_met[thread][earlier.thread % WARP_SIZE])
            return true;
    }
    const size_t number = ordering_block_number(earlier);
    if (earlier.time >= acquired[thread] || number >= published_count || !published[number])
        return false;
    const Published *record = published[number];
    return earlier.time < later(record->by_block, record->by_thread[earlier.thread]);
}

uint32_t ordering_block_number(Moment moment) {
    return moment.block - first_block;
}
