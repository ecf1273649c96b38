#include "ordering.h"

#include <stdlib.h>
#include <string.h>

#include "device/instrumentation/read_filter.h"

// For each thread, the time up to which its accesses are released. One more entry does the same for
// the whole block.
typedef uint32_t Horizon[MAX_BLOCK_THREADS + 1];

// What a block has fenced, for one scope. A fence counts once a write has followed it.
typedef struct Releases {
    Horizon fenced, at_barrier;
    bool any, new_since_barrier, barrier_unpublished;
} Releases;

enum { WARPGROUP = 128 };

typedef struct Order {
    uint32_t acquired[MAX_BLOCK_THREADS];
    uint32_t last_met[MAX_BLOCK_THREADS][WARP_SIZE]; // a thread and a lane, at __syncwarp
    bool any_acquired, warps_have_met;
    Releases to_block, to_device;
    Horizon published_to_block;

    // For each warpgroup, where it meets to wait for wgmma, and when it last did. For each thread,
    // when it last passed any other barrier of PTX's.
    const SyncPoint *meetings[MAX_BLOCK_THREADS / WARPGROUP];
    uint32_t last_wait[MAX_BLOCK_THREADS / WARPGROUP], last_passed[MAX_BLOCK_THREADS];
} Order;

typedef struct Record {
    uint64_t number;
    uint32_t *published; // to the device; null until there is any
} Record;

uint32_t ordering_clock;
_Thread_local uint32_t ordering_serial, ordering_last_barrier;
static _Thread_local Order *order;
static ARRAY_OF(Record) blocks; // by serial number, less 1

static unsigned block_size(void) {
    return (unsigned)volume(blockDim);
}

// A read after this may race where an earlier one did not, so it has to be heard again.
static void tick(void) {
    ordering_clock++;
    read_filter_empty();
}

void ordering_start_grid(void) {
    FOR_EACH (block, blocks)
        free(block->published);
    blocks.count = 0;
    if (ordering_clock > INT32_MAX) ordering_clock = 0;
}

bool ordering_is_near_overflow(void) {
    return blocks.count >= (1u << (32 - THREAD_BITS)) - MAX_BLOCK_THREADS ||
           ordering_clock > INT32_MAX;
}

void ordering_start_block(uint64_t number) {
    if (!order) order = zeroed_for_thread(sizeof *order);
    *APPEND(blocks) = (Record){number, NULL};
    ordering_serial = (uint32_t)blocks.count;
    ordering_last_barrier = 0;
    tick();
    if (order->any_acquired) memset(order->acquired, 0, sizeof order->acquired);
    if (order->warps_have_met) memset(order->last_met, 0, sizeof order->last_met);
    if (order->to_block.any) {
        order->to_block = order->to_device = (Releases){0};
        memset(order->published_to_block, 0, sizeof order->published_to_block);
    }
    order->any_acquired = order->warps_have_met = false;
}

static void note_barrier(Releases *releases) {
    if (!releases->new_since_barrier) return;
    memcpy(releases->at_barrier, releases->fenced, (block_size() + 1) * sizeof(uint32_t));
    releases->new_since_barrier = false;
    releases->barrier_unpublished = true;
}

void ordering_barrier(void) {
    tick();
    ordering_last_barrier = ordering_clock;
    note_barrier(&order->to_block);
    note_barrier(&order->to_device);
    if (!order->any_acquired) return;
    uint32_t latest = 0;
    for (unsigned t = 0; t < block_size(); t++)
        latest = GREATER(latest, order->acquired[t]);
    for (unsigned t = 0; t < block_size(); t++)
        order->acquired[t] = latest;
}

// A shuffle or a vote passes on what a lane has learned. Only __syncwarp orders memory.
static void on_warp_operation(unsigned warp, unsigned lanes, EmuWarpOperation operation) {
    const unsigned first = warp * WARP_SIZE;
    uint32_t met[WARP_SIZE] = {0}, latest = 0;
    if (order->any_acquired) {
        FOR_EACH_LANE (lane, lanes)
            latest = GREATER(latest, order->acquired[first + lane]);
        FOR_EACH_LANE (lane, lanes)
            order->acquired[first + lane] = latest;
    }
    if (operation != EMU_SYNC_WARP) return;
    tick();
    FOR_EACH_LANE (lane, lanes) {
        for (unsigned other = 0; other < WARP_SIZE; other++)
            met[other] = GREATER(met[other], order->last_met[first + lane][other]);
        met[lane] = ordering_clock;
    }
    FOR_EACH_LANE (lane, lanes)
        memcpy(order->last_met[first + lane], met, sizeof met);
    order->warps_have_met = true;
}

// A fence covers what its thread did, and what others did that a barrier has ordered before it.
static void fence(Releases *releases) {
    const unsigned thread = emu_block->thread->number, first = thread / WARP_SIZE * WARP_SIZE;
    for (unsigned t = first; order->warps_have_met && t < first + WARP_SIZE && t < block_size();
         t++)
        releases->fenced[t] = GREATER(releases->fenced[t], order->last_met[thread][t - first]);
    releases->fenced[thread] = ordering_clock;
    releases->fenced[block_size()] = ordering_last_barrier;
    releases->any = releases->new_since_barrier = true;
}

static void on_fence(bool whole_device) {
    tick();
    fence(&order->to_block);
    if (whole_device) fence(&order->to_device);
}

static void publish(Releases *releases, uint32_t *published) {
    const unsigned thread = emu_block->thread->number, first = thread / WARP_SIZE * WARP_SIZE,
                   size = block_size();
    for (unsigned t = 0; releases->barrier_unpublished && t <= size; t++)
        published[t] = GREATER(published[t], releases->at_barrier[t]);
    releases->barrier_unpublished = false;
    for (unsigned t = first; order->warps_have_met && t < first + WARP_SIZE && t < size; t++)
        if (releases->fenced[t] <= order->last_met[thread][t - first])
            published[t] = GREATER(published[t], releases->fenced[t]);
    published[thread] = releases->fenced[thread];
    if (releases->fenced[thread] > releases->fenced[size]) published[size] = releases->fenced[size];
}

void ordering_publish(void) {
    tick();
    if (order->to_block.any) publish(&order->to_block, order->published_to_block);
    if (!order->to_device.any) return;
    Record *record = &blocks.items[ordering_serial - 1];
    if (!record->published) record->published = zeroed(block_size() + 1, sizeof(uint32_t));
    publish(&order->to_device, record->published);
}

void ordering_acquire(uint32_t time) {
    uint32_t *acquired = &order->acquired[emu_block->thread->number];
    *acquired = GREATER(*acquired, time);
    order->any_acquired = true;
}

bool ordering_has_heard_since(Epoch earlier) {
    return earlier.time <= order->acquired[emu_block->thread->number];
}

bool ordering_precedes_by_other_means(Epoch earlier) {
    const unsigned thread = emu_block->thread->number, other = epoch_thread(earlier);
    if (order->warps_have_met && is_this_block(earlier) &&
        other / WARP_SIZE == thread / WARP_SIZE &&
        earlier.time < order->last_met[thread][other % WARP_SIZE])
        return true;
    if (!order->any_acquired || !ordering_has_heard_since(earlier)) return false;
    const uint32_t *published = is_this_block(earlier)
                                    ? order->published_to_block
                                    : blocks.items[(earlier.who >> THREAD_BITS) - 1].published;
    return published && earlier.time < GREATER(published[other], published[block_size()]);
}

uint64_t ordering_block_number(Epoch epoch) {
    return blocks.items[(epoch.who >> THREAD_BITS) - 1].number;
}

// grid.sync() is a fence and a write of a flag, and then a read of every other block's flag.
static void on_grid_barrier_reached(void) {
    on_fence(true);
    ordering_publish();
}

static void on_grid_barrier_passed(void) {
    ordering_acquire(ordering_clock);
}

void ordering_release(SyncPoint *point) {
    on_fence(emu_block->cluster->size > 1);
    ordering_publish();
    point->time = ordering_clock;
}

static void on_acquire(const SyncPoint *point) {
    const unsigned thread = emu_block->thread->number;
    if (point != order->meetings[thread / WARPGROUP]) order->last_passed[thread] = point->time;
    ordering_acquire(point->time);
}

void ordering_note_wgmma_wait(const SyncPoint *meeting) {
    const unsigned group = emu_block->thread->number / WARPGROUP;
    order->meetings[group] = meeting;
    order->last_wait[group] = ordering_clock;
}

bool ordering_rests_on_own_wait(Epoch read) {
    const unsigned thread = emu_block->thread->number, group = thread / WARPGROUP;
    return is_this_block(read) && epoch_thread(read) / WARPGROUP == group &&
           read.time == order->last_wait[group] && !is_before_barrier(&read) &&
           order->last_passed[thread] < read.time;
}

LISTENER(.fence = on_fence, .thread_releasing = ordering_release, .thread_acquiring = on_acquire,
         .warp_operation_completed = on_warp_operation,
         .grid_barrier_reached = on_grid_barrier_reached,
         .grid_barrier_passed = on_grid_barrier_passed);
