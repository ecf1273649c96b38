// Listens to each instrumented block, and keeps its accesses if the drawing has room for them.
#include <stdlib.h>
#include <string.h>

#include "device/instrumentation/read_filter.h"
#include "device/threads/call_stack.h"
#include "drawing.h"

enum {
    MOST_LAUNCHES = 24,
    MOST_OF_A_KERNEL = 12,
    MOST_SHUFFLES = 5,
    MOST_PRODUCTS = 8,
    MOST_BARRIERS = 2048
};
enum { BLOCK_ACCESSES = 96 << 10, LARGEST_STORED = 32 << 10, LARGEST_LOADED = 16 };

// Hearing the reads that the checks would skip takes time, so a run does that only for so many.
static int64_t unfiltered_left = 10 << 20;

typedef struct ThreadRecord {
    uint32_t phase, accesses[2]; // the second count is of writes to global memory
    const void *last_address, *last_test;
} ThreadRecord;

// The blocks of a cluster take turns, each on its own worker.
typedef struct Recorder {
    DrawnBlock *block;
    bool is_wanted;
    uint32_t most_of_thread, full_threads;
    MatrixRow next_row;
    // An access is announced before it is made, so a store's value is read a little later.
    const void *stored_at;
    size_t store;
    ThreadRecord threads[MAX_BLOCK_THREADS];
} Recorder;

static _Thread_local Recorder *recorder;
static DrawnLaunch *running;
static const char *step;
static size_t kept_cost, blocks_with_findings;
static bool saw_every_block;

static struct {
    const DrawnBlock *block;
    unsigned warp;
    Shuffle next;
} shuffling;

static uint32_t site_for(const void *code, Verb verb) {
    static Map by_calls;
    const CallStack *stack = current_stack;
    void **slot = map_slot(&by_calls, hash_mix(stack->top->calls + verb, (uintptr_t)code) | 1);
    if (*slot) return (uint32_t)(uintptr_t)*slot - 1;
    DrawnSite *site = APPEND(drawing.sites);
    *site = (DrawnSite){.calls = {code}, .kernel = running->kernel, .verb = verb};
    size_t count = 1;
    for (const Frame *frame = stack->top; frame > stack->frames && count < COUNT_OF(site->calls);
         frame--)
        if (!frame->is_loop) site->calls[count++] = frame->code;
    *slot = (void *)drawing.sites.count;
    return (uint32_t)drawing.sites.count - 1;
}

static ThreadRecord *own_record(void) {
    return &recorder->threads[emu_block->thread->number];
}

// ---- Accesses

static void take_value(DrawnAccess *access, const void *address) {
    DrawnBlock *block = recorder->block;
    if (block->values.count > DRAWING_BUDGET) return;
    access->value = (int32_t)block->values.count;
    block->values.count += access->bytes;
    block->values.items =
        grown(block->values.items, &block->values.capacity, block->values.count, 1);
    memcpy(block->values.items + access->value, address, access->bytes);
}

static void take_stored_value(void) {
    if (!recorder || !recorder->stored_at) return;
    take_value(&recorder->block->accesses.items[recorder->store], recorder->stored_at);
    recorder->stored_at = NULL;
}

static bool has_room(uint32_t order) {
    if (order < recorder->most_of_thread) return true;
    recorder->block->is_cut = true;
    if (order == recorder->most_of_thread && ++recorder->full_threads >= emu_block->size)
        read_filter_is_suspended = false;
    return false;
}

static void record(const MemoryAccess *access, bool is_inside) {
    const Verb verb = only_reads(access->kind) ? LOADS : is_atomic(access->kind) ? UPDATES : STORES;
    const MatrixRow matrix = recorder->next_row;
    const Region *region = access->region;
    const bool writes_global = verb != LOADS && region->kind != EMU_SHARED;
    ThreadRecord *thread = own_record();
    recorder->next_row = NO_MATRIX;
    unfiltered_left -= read_filter_is_suspended;
    if (verb != LOADS) take_stored_value();
    if (access->kind == ACCESS_POLL && thread->last_address == access->address) return;
    thread->last_address = access->address;
    const uint32_t order = thread->accesses[writes_global]++;
    const bool is_kept = has_room(order) || (!is_inside && !recorder->block->has_finding);
    if (!is_kept && !writes_global) return;

    const uint32_t number = site_for(access->code, verb);
    DrawnSite *site = &drawing.sites.items[number];
    const ptrdiff_t within = (const char *)access->address - region->base;
    site->matrix = matrix;
    site->is_by_lanes = access->path < BY_TEXTURE_UNIT;
    site->last_array = array_for(running, region, within, site->last_array);
    if (site->last_array == SIZE_MAX) {
        recorder->block->is_cut = true;
        return;
    }
    DrawnArray *array = &running->arrays.items[site->last_array];
    const int64_t offset = within - (int64_t)array->start;
    if (writes_global) array_note_write(array, offset, access->bytes);
    if (!is_kept) return;

    DrawnAccess *kept = APPEND(recorder->block->accesses);
    *kept = (DrawnAccess){offset,
                          number,
                          (uint32_t)access->bytes,
                          thread->phase,
                          (uint32_t)current_stack->top->path,
                          is_inside ? order : 0,
                          NO_VALUE,
                          emu_block->thread->number,
                          (uint16_t)site->last_array};
    if (is_inside && verb == LOADS && access->bytes <= LARGEST_LOADED)
        take_value(kept, access->address);
    if (is_inside && verb != LOADS && access->bytes <= LARGEST_STORED) {
        recorder->stored_at = access->address;
        recorder->store = recorder->block->accesses.count - 1;
    }
}

static void on_access(const MemoryAccess *access) {
    record(access, true);
}

static void on_stray_access(const MemoryAccess *access, const Region *last_touched) {
    (void)last_touched;
    if (!emu_block->is_announced || !access->region) return;
    record(access, false);
    recorder->block->has_finding = true;
}

static void on_matrix_row(bool is_transposed) {
    recorder->next_row = is_transposed ? TRANSPOSED_ROW : MATRIX_ROW;
}

// ---- Threads

static void on_branch(const void *code, bool is_taken) {
    (void)is_taken;
    own_record()->last_test = code;
}

static void on_loop_end(const void *code, uint32_t iterations) {
    if (iterations == 0) own_record()->last_test = code;
}

static void on_barrier(EmuSite site) {
    take_stored_value();
    if (own_record()->phase++ == recorder->block->barriers.count &&
        recorder->block->barriers.count < MOST_BARRIERS)
        *APPEND(recorder->block->barriers) = site;
}

static void end_thread(void) {
    const ThreadRecord *thread = own_record();
    take_stored_value();
    if (thread->accesses[0] + thread->accesses[1] == 0 && !recorder->block->is_cut)
        *APPEND(recorder->block->idle) =
            (IdleThread){emu_block->thread->number,
                         thread->last_test ? (int32_t)site_for(thread->last_test, LOADS) : -1};
}

// ---- Lanes

static bool is_shuffling_warp(unsigned warp) {
    return running->shuffles.count < MOST_SHUFFLES && shuffling.block == recorder->block &&
           shuffling.warp == warp;
}

static void reach_shuffle(char number, size_t bytes, const void *code) {
    const unsigned warp = emu_block->thread->number / WARP_SIZE;
    if (!shuffling.block && !running->shuffles.count)
        shuffling.block = recorder->block, shuffling.warp = warp;
    if (!is_shuffling_warp(warp)) return;
    shuffling.next.site = site_for(code, LOADS);
    shuffling.next.number = number;
    shuffling.next.bytes = (unsigned)bytes;
}

static void reach_warp_operation(EmuWarpOperation operation) {
    const Thread *thread = emu_block->thread;
    if (operation != EMU_SHUFFLE || !is_shuffling_warp(thread->number / WARP_SIZE)) return;
    shuffling.next.given[thread->number % WARP_SIZE] = thread->value;
    shuffling.next.sources[thread->number % WARP_SIZE] = (uint8_t)thread->source_lane;
}

static void complete_warp_operation(unsigned warp, unsigned lanes, EmuWarpOperation operation) {
    if (operation != EMU_SHUFFLE || !is_shuffling_warp(warp) || !shuffling.next.bytes) return;
    shuffling.next.lanes = lanes;
    *APPEND(running->shuffles) = shuffling.next;
    shuffling.next.bytes = 0;
}

static void use_fragments(unsigned m, unsigned k, unsigned element_bits, const void *code) {
    if (running->products.count == MOST_PRODUCTS || running->blocks.count > 1) return;
    const uint32_t site = site_for(code, LOADS);
    FOR_EACH (product, running->products)
        if (product->site == site) return;
    *APPEND(running->products) = (Product){site, m, k, element_bits};
}

// ---- Blocks

// Past the first few, only while all of them may yet fit.
static bool wants_block(uint64_t number) {
    const uint64_t blocks = volume(running->grid), kept = running->blocks.count;
    return number + 1 == blocks ||
           (kept_cost < DRAWING_BUDGET &&
            (kept < FEW_BLOCKS ||
             (kept == number && kept_cost / kept * blocks < (size_t)4 * DRAWING_BUDGET)));
}

// Any other block is heard too, with less care, in case it has a finding.
static void start_block(uint64_t number, uint64_t weight) {
    (void)weight;
    const uint3 index = block_index_of(number, emu_block->grid);
    if (!recorder) recorder = zeroed_for_thread(sizeof *recorder);
    const size_t threads = volume(running->block);
    memset(recorder->threads, 0, threads * sizeof *recorder->threads);
    recorder->most_of_thread = (uint32_t)(BLOCK_ACCESSES / threads);
    recorder->full_threads = 0;
    recorder->stored_at = NULL;
    DrawnBlock *block = recorder->block = zeroed(1, sizeof *block);
    const bool is_wanted = recorder->is_wanted = wants_block(number);
    block->number = linear_index(index, running->grid);
    *APPEND(running->blocks) = block;
    read_filter_is_suspended = is_wanted && unfiltered_left > 0;
    block->is_cut = !read_filter_is_suspended;
    if (!is_wanted) recorder->most_of_thread = LESSER(recorder->most_of_thread, 16);
    read_filter_empty();
}

static void drop_block(DrawnBlock *block) {
    size_t i = running->blocks.count - 1;
    while (running->blocks.items[i] != block)
        i--;
    memmove(&running->blocks.items[i], &running->blocks.items[i + 1],
            (--running->blocks.count - i) * sizeof(DrawnBlock *));
    if (shuffling.block == block) shuffling.block = NULL;
    block_free(block);
}

static void end_block(void) {
    DrawnBlock *block = recorder->block;
    take_stored_value();
    recorder->block = NULL;
    block->has_ended = true;
    if (recorder->is_wanted || (block->has_finding && blocks_with_findings++ < FEW_BLOCKS))
        kept_cost += block_cost(block);
    else
        drop_block(block);
}

// It has run out of time. What it did so far is still what it does.
static void abandon_block(void) {
    recorder->stored_at = NULL;
    recorder->block->is_cut = true;
    end_block();
}

static void miss_blocks(void) {
    saw_every_block = false;
}

// ---- Launches

static void start_step(const char *name) {
    step = name;
}

static void start_launch(const Grid *grid) {
    drawing.launch_count++;
    if (drawing.launches.count && drawing.launches.items[drawing.launches.count - 1]->is_spare)
        launch_free(drawing.launches.items[--drawing.launches.count]);
    size_t of_this_kernel = 0;
    for (size_t i = 0; i < drawing.launches.count; i++)
        of_this_kernel += drawing.launches.items[i]->kernel == grid->kernel;
    const bool is_spare =
        drawing.launches.count >= MOST_LAUNCHES || of_this_kernel >= MOST_OF_A_KERNEL;
    running = *APPEND(drawing.launches) = zeroed(1, sizeof *running);
    *running = (DrawnLaunch){.kernel = grid->kernel,
                             .step = step,
                             .number = drawing.launch_count,
                             .grid = grid->launch.grid,
                             .block = grid->launch.block,
                             .is_spare = is_spare};
    kept_cost = blocks_with_findings = 0;
    saw_every_block = !emu_settings.runs_only_sample;
    shuffling.block = NULL;
    arrays_begin_launch(running, grid);
}

static void end_launch(const Grid *grid) {
    (void)grid;
    arrays_end_launch(running, saw_every_block && running->blocks.count);
    if (!running->is_spare) drawing_fit((size_t)2 * DRAWING_BUDGET);
    running = NULL;
}

DrawnLaunch *record_keep_running(void) {
    if (recorder && recorder->block) recorder->block->has_finding = true;
    if (running) running->is_spare = false;
    return running;
}

void record_finish(void) {
    saw_every_block = false;
    if (running) end_launch(NULL);
}

LISTENER(.is_wanted = drawing_is_wanted, .step_starting = start_step, .grid_starting = start_launch,
         .grid_ended = end_launch, .block_starting = start_block, .block_ended = end_block,
         .block_abandoned = abandon_block, .blocks_ran_unobserved = miss_blocks,
         .access = on_access, .stray_access = on_stray_access, .matrix_row_named = on_matrix_row,
         .branch = on_branch, .loop_ended = on_loop_end, .barrier_reached = on_barrier,
         .thread_pausing = take_stored_value, .thread_ending = end_thread,
         .shuffle_reached = reach_shuffle, .warp_operation_reached = reach_warp_operation,
         .warp_operation_completed = complete_warp_operation, .fragments_used = use_fragments,
         .dynamic_shared_named = arrays_name_dynamic_shared);
