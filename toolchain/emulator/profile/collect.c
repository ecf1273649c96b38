// Groups the accesses and branches of single threads into the requests of warps.
//
// Lanes belong to one request if they are at the same instruction, through the same calls, in the
// same iteration of every loop. A request is counted as soon as no other lane can join it.
#include <emu/arithmetic.h>
#include <string.h>

#include "device/instrumentation/sampling.h"
#include "device/threads/scheduler.h"
#include "merge.h"
#include "registers.h"
#include "sample.h"

enum {
    BUCKETS = 1 << 14,
    MOST_OPEN = 1 << 17,
    LONGEST_LEAD = 32,
    WARPS = MAX_BLOCK_THREADS / WARP_SIZE
};

typedef struct Open {
    MergedRequest merged;
    uint64_t key;
    struct Open *in_bucket, *older, *newer;
} Open;

typedef struct Collector {
    Open *buckets[BUCKETS], *spare;
    size_t open_count;
    struct {
        Open *oldest, *newest;
        Window window;
    } warps[WARPS];
} Collector;

static _Thread_local Collector *collector;
static size_t attachment;

static Registers **registers_slot(void) {
    return attachment_at(&current_stack->attachments, attachment);
}

static Registers *own_registers(void) {
    return *registers_slot();
}

static void close_request(unsigned warp, Open *open) {
    Open **link = &collector->buckets[open->key % BUCKETS];
    while (*link != open)
        link = &(*link)->in_bucket;
    *link = open->in_bucket;
    *(open->older ? &open->older->newer : &collector->warps[warp].oldest) = open->newer;
    *(open->newer ? &open->newer->older : &collector->warps[warp].newest) = open->older;
    const Request *request = &open->merged.request;
    if (request->kind == ARITHMETIC)
        demand_add_arithmetic(request->values[__builtin_ctz(request->lanes)],
                              (unsigned)__builtin_popcount(request->lanes), &open->merged.how);
    else
        merge_add(&collector->warps[warp].window, &open->merged);
    open->in_bucket = collector->spare;
    collector->spare = open;
    collector->open_count--;
}

static void close_warp(unsigned warp) {
    while (collector->warps[warp].oldest)
        close_request(warp, collector->warps[warp].oldest);
    merge_flush(&collector->warps[warp].window);
}

// Of the innermost loop, or of a loop around it if nvcc unrolls both, as in a[i] * b[j].
static bool is_in_first_iteration(const CallStack *stack) {
    for (const Frame *frame = stack->top; frame > stack->frames; frame--) {
        if (!frame->is_loop) continue;
        if (frame->iterations == 1) return true;
        if (frame->unrolling != EMU_UNROLLED || frame[-1].unrolling != EMU_UNROLLED) break;
    }
    return false;
}

static Open *open_request(unsigned warp, uint64_t key) {
    if (collector->open_count >= MOST_OPEN && collector->warps[warp].oldest)
        close_request(warp, collector->warps[warp].oldest);
    Open *open = collector->spare ? collector->spare : zeroed(1, sizeof *open),
         **bucket = &collector->buckets[key % BUCKETS];
    collector->spare = open->in_bucket;
    collector->open_count++;
    open->key = key;
    open->in_bucket = *bucket;
    *bucket = open;
    open->newer = NULL;
    open->older = collector->warps[warp].newest;
    *(open->older ? &open->older->newer : &collector->warps[warp].oldest) = open;
    return collector->warps[warp].newest = open;
}

// What one lane brings to a request.
typedef struct LaneStep {
    uint64_t identity; // of the instruction
    const void *code;
    Counter kind;
    bool is_loop, is_on_reals, is_async;
    unsigned bytes;
    uint64_t value;
    const Region *region;
    AccessFate fate;
} LaneStep;

// This number does not depend on where the program is loaded, so every run gives the same profile.
static uint64_t number_of(const void *code) {
    return (uintptr_t)code - (uintptr_t)close_warp;
}

// A loop made with goto has no frame, so a lane's visits to an instruction are counted too.
static uint64_t key_of(const LaneStep *step, CallStack *stack, unsigned warp) {
    const uint64_t key = hash_mix(stack->top->path, step->identity);
    if (step->kind == ARITHMETIC) return hash_mix(key, warp);
    struct Visit *visit = &own_registers()->visits[step->identity % VISIT_SLOTS];
    *visit = (struct Visit){key, visit->key == key ? visit->count + 1 : 0};
    return hash_mix(key, visit->count * WARPS + warp);
}

static Circumstances circumstances(const Frame *frame) {
    return (Circumstances){.weight = sample_weight(),
                           .warp = (uint8_t)(emu_block->thread->number / WARP_SIZE),
                           .unrolling = frame->unrolling};
}

static void begin_request(MergedRequest *fresh, const LaneStep *step, const CallStack *stack) {
    fresh->request.kind = step->kind;
    fresh->request.lanes = 0;
    fresh->how = circumstances(stack->top + step->is_loop); // a loop's frame has just been left
    own_registers()->requests_opened++;
    if (step->kind == ARITHMETIC) return;
    fresh->site = tally_site(hash_mix(stack->top->calls, step->identity), step->code, stack);
    fresh->request.is_loop = step->is_loop;
    fresh->request.bytes = step->bytes;
    fresh->how.region = step->region;
    fresh->how.starts_round = step->fate.starts_round;
    fresh->how.is_on_reals = step->is_on_reals;
    fresh->how.is_async = step->is_async;
    fresh->stretch = step->fate.stretch;
    fresh->is_needless = true;
    fresh->is_repeated_store = step->fate.is_repeated_store;
    fresh->in_first_iteration = is_in_first_iteration(stack);
}

static void join(const LaneStep *step) {
    CallStack *stack = current_stack;
    const unsigned thread = emu_block->thread->number, warp = thread / WARP_SIZE,
                   lane = thread % WARP_SIZE;
    const uint64_t key = key_of(step, stack, warp);
    Open *open = collector->buckets[key % BUCKETS];
    while (open && (open->key != key || open->merged.request.lanes >> lane & 1))
        open = open->in_bucket;
    if (!open) {
        open = open_request(warp, key);
        begin_request(&open->merged, step, stack);
    }
    MergedRequest *merged = &open->merged;
    merged->request.lanes |= 1u << lane;
    merged->request.values[lane] = step->value;
    merged->is_needless &= step->fate.is_needless;
    if (step->kind != ARITHMETIC) sample_count_work();
    if (!(emu_block->warps[warp].live & ~merged->request.lanes)) close_request(warp, open);
}

// A GPU moves a struct in pieces as wide as its alignment. An access wider than the array's own
// elements is taken for a cast to a vector type.
static size_t piece_bytes(const Region *region, uintptr_t address, size_t bytes) {
    const EmuType element = region->element;
    const size_t natural = (size_t)1 << __builtin_ctzl(bytes | address | WIDEST_ACCESS);
    if (element.is_struct && (bytes <= element.bytes || bytes != natural))
        return LESSER(natural, element.alignment);
    return bytes == natural || !element.bytes ? natural : LESSER(natural, element.alignment);
}

static Counter kind_of(const Region *region, AccessKind kind) {
    if (is_atomic(kind)) return ATOMIC_REQUESTS;
    if (region->kind == EMU_CONSTANT_VARIABLE) return CONSTANT_REQUESTS;
    if (region->kind == EMU_SHARED) return only_reads(kind) ? SHARED_LOADS : SHARED_STORES;
    return only_reads(kind) ? GLOBAL_LOADS : GLOBAL_STORES;
}

static AccessKind as_volatile(AccessKind kind) {
    return only_reads(kind) ? ACCESS_VOLATILE_READ : ACCESS_VOLATILE_WRITE;
}

static void count_access(const MemoryAccess *access) {
    if (sample_includes_block() && access->kind != ACCESS_READ && !only_writes(access->kind) &&
        access->path < BY_TEXTURE_UNIT)
        sampling_keep_order();
    if (!sample_weight()) return;
    const Region *region = access->region;
    if (access->path >= BY_TEXTURE_UNIT) {
        const Circumstances how = circumstances(current_stack->top);
        demand_add_span(region, (uintptr_t)access->address, access->bytes,
                        !only_reads(access->kind), &how);
        return;
    }
    const void *address = access->address, *code = access->code;
    const size_t bytes = access->bytes;
    const AccessKind kind = access->kind;
    Registers *lane = own_registers();
    LaneStep step = {.code = code,
                     .kind = kind_of(region, kind),
                     .region = region,
                     .is_async = access->path == BY_ASYNC_COPY,
                     .is_on_reals = kind == ACCESS_COMPARE_AND_SWAP || kind == ACCESS_EXCHANGE ||
                                    current_stack->atomic_is_on_reals};
    lane->rolled_loops = current_stack->top->rolled_loops;
    step.fate =
        registers_access(lane, region, emu_block->grid->kernel->has_restrict, (uintptr_t)address,
                         bytes, access->path == BY_CODE ? kind : as_volatile(kind));
    // A loop that fills a tile, and whose length nvcc does not know, waits for each load in turn.
    if (step.kind == SHARED_STORES && !step.is_async && lane->rolled_loops &&
        current_stack->top->unrolling != EMU_UNROLLED)
        registers_wait(lane);
    int *common = kind == ACCESS_WRITE ? &lane->common_store : &lane->common_load;
    const uint64_t instruction = *common ? (uint64_t)*common : number_of(code);
    *common = 0;
    // s[i] and s[i + stride] are neighbours in one iteration only, so a loop that is not unrolled
    // keeps both.
    if (lane->rolled_loops && !region->element.is_struct && step.fate.stretch)
        step.fate.stretch = hash_mix(step.fate.stretch, instruction);
    step.bytes = (unsigned)(bytes <= BANK_BYTES && !region->element.is_struct && bytes != 3
                                ? bytes
                                : piece_bytes(region, (uintptr_t)address, bytes));
    if (is_atomic(kind) || kind == ACCESS_ASYNC_WRITE || access->path != BY_CODE)
        step.bytes = (unsigned)bytes;
    for (size_t at = 0; at < bytes; at += step.bytes) {
        step.identity = hash_mix(instruction, at * FIRST_REGISTERED + step.kind);
        step.value = (uintptr_t)address + at;
        join(&step);
    }
}

static void expect_merged(int next_load, int next_store) {
    if (!sample_includes_block()) return;
    own_registers()->common_load = next_load;
    own_registers()->common_store = next_store;
}

static void count_test(const void *code, bool is_loop, uint64_t value) {
    if (!sample_weight()) return;
    expect_merged(0, 0);
    if (is_loop) registers_leave_loop(own_registers(), current_stack->top->rolled_loops);
    join(&(LaneStep){.identity = hash_mix(number_of(code), BRANCHES),
                     .code = code,
                     .kind = BRANCHES,
                     .is_loop = is_loop,
                     .value = value});
}

// nvcc does not move a load up across an `if`, into an earlier iteration.
static void count_branch(const void *code, bool is_taken) {
    if (sample_weight() && current_stack->top->unrolling == EMU_PARTLY_UNROLLED)
        registers_wait(own_registers());
    count_test(code, false, is_taken);
}

static void count_loop(const void *code, uint32_t iterations) {
    count_test(code, true, iterations);
}

static void count_instruction(Counter kind, size_t bytes, const void *code) {
    if (sample_weight())
        join(&(LaneStep){.identity = hash_mix(number_of(code), kind),
                         .code = code,
                         .kind = kind,
                         .value = bytes});
}

static void count_texture_read(const void *code) {
    count_instruction(TEXTURE_REQUESTS, 0, code);
}

static void count_product(const void *code) {
    count_instruction(MATRIX_REQUESTS, 0, code);
}

static void count_bulk_copy(size_t bytes, const void *code) {
    count_instruction(BULK_COPIES, bytes, code);
}

static void count_arithmetic(uint64_t counts, const void *code) {
    const uint64_t indices = (uint64_t)EMU_MOST_ARITHMETIC
                             << EMU_INDEX_INSTRUCTIONS * EMU_ARITHMETIC_BITS;
    if (current_stack->top->unrolling != EMU_UNROLLED || counts & ~indices)
        count_instruction(ARITHMETIC, counts, code);
}

// Each lane of the warp announces the same work.
static void count_tensor_work(unsigned multiply_adds, bool is_wgmma) {
    if (!sample_weight()) return;
    sample_work_of_block += current_stack->top->weight * (uint64_t)(multiply_adds / WARP_SIZE);
    const Circumstances how = circumstances(current_stack->top);
    demand_add_products(2.0 * multiply_adds / WARP_SIZE, is_wgmma, &how);
}

static void count_shuffle(unsigned warp, unsigned lanes, EmuWarpOperation operation) {
    (void)lanes;
    if (!sample_weight() || operation != EMU_SHUFFLE) return;
    Circumstances how = circumstances(current_stack->top);
    how.warp = (uint8_t)warp;
    demand_add_shuffle(&how);
}

// The loads of the iterations that nvcc joins overlap, as far as there are registers for them.
static bool waits_for_loads(const Frame *loop) {
    static const unsigned joined[] = {1, PARTIAL_UNROLLING, 4 * PARTIAL_UNROLLING};
    return loop->iterations > 1 && (loop->iterations - 1) % joined[loop->unrolling] == 0;
}

// Lets the other lanes run if this one is far ahead of them, so that few requests stay open.
static void keep_in_step(void) {
    if (!sample_includes_block()) return;
    if (emu_block->thread->number == 0) demand_note_locals(current_stack->locals);
    if (waits_for_loads(current_stack->top)) registers_wait(own_registers());
    if (sample_weight()) sample_count_work();
    if (own_registers()->requests_opened < LONGEST_LEAD) return;
    own_registers()->requests_opened = 0;
    block_yield();
}

// The thread has done something that the compiler may not move accesses across.
static void forget_values(void) {
    if (!sample_includes_block()) return;
    registers_forget(own_registers());
    registers_wait(own_registers());
}

// Loads overlap with the tensor cores' instructions. In wmma, a ballot stands for those.
static void reach_warp_operation(EmuWarpOperation operation) {
    if (operation != EMU_COLLECTIVE && operation != EMU_BALLOT)
        forget_values();
    else if (sample_includes_block())
        registers_forget(own_registers());
}

static void await_copies(size_t batches_left) {
    if (!sample_weight() || emu_block->thread->number % WARP_SIZE) return;
    const Circumstances how = circumstances(current_stack->top);
    demand_add_wait_for_copies(batches_left, &how);
}

// TMA's copies that report to one phase of one mbarrier are a batch. These number the batches.
static Map batches;
static uintptr_t batches_begun;

static void **batch_slot(const void *mbarrier, uint64_t phase) {
    return map_slot(&batches, hash_mix((uintptr_t)mbarrier, phase) | 1);
}

static void begin_batch(const void *mbarrier, uint64_t phase, void *to, size_t bytes,
                        const void *code) {
    (void)to, (void)bytes, (void)code;
    if (sample_includes_block() && !*batch_slot(mbarrier, phase))
        *batch_slot(mbarrier, phase) = (void *)++batches_begun;
}

static void await_batch(const void *mbarrier, uint64_t phases_done, SyncPoint *point) {
    (void)point;
    if (!sample_weight() || emu_block->thread->number % WARP_SIZE) return;
    const uintptr_t batch = (uintptr_t)*batch_slot(mbarrier, phases_done - 1);
    if (batch) await_copies(batches_begun - batch);
}

static void on_fence(bool whole_device) {
    (void)whole_device;
    forget_values();
}

static void on_acquire(const SyncPoint *point) {
    (void)point;
    forget_values();
}

static void reach_barrier(EmuSite barrier) {
    if (!sample_includes_block()) return;
    forget_values();
    own_registers()->requests_opened = 0;
    if (emu_block->barrier.count == 1) tally_barrier(barrier, sample_weight());
}

static void close_all_warps(void) {
    for (unsigned warp = 0; sample_includes_block() && warp * WARP_SIZE < emu_block->size; warp++)
        close_warp(warp);
}

static void end_block(void) {
    close_all_warps();
    if (sample_includes_block()) map_clear(&batches);
}

static void start_thread(void) {
    if (!sample_includes_block()) return;
    if (!collector) collector = zeroed_for_thread(sizeof *collector);
    if (!own_registers()) *registers_slot() = zeroed(1, sizeof(Registers));
    Registers *own = own_registers();
    memset(own->classes, 0, sizeof own->classes);
    memset(own->visits, 0, sizeof own->visits);
    own->known_count = own->clock = own->forgettings = own->requests_opened = 0;
    own->common_load = own->common_store = 0;
    own->last_loaded = 0;
    registers_wait(own);
    sample_count_work();
}

static void end_thread(void) {
    const unsigned thread = emu_block->thread->number;
    if (sample_includes_block() &&
        emu_block->warps[thread / WARP_SIZE].live == 1u << thread % WARP_SIZE)
        close_warp(thread / WARP_SIZE);
}

static void start(void) {
    attachment = attachment_reserve(ON_THREADS, sizeof(Registers *));
}

LISTENER(.is_wanted = profile_is_wanted, .program_starting = start, .thread_starting = start_thread,
         .thread_ending = end_thread, .access = count_access, .accesses_merged = expect_merged,
         .texture_read = count_texture_read, .matrices_multiplied = count_product,
         .bulk_copy_started = count_bulk_copy, .thread_acquiring = on_acquire,
         .branch = count_branch, .arithmetic = count_arithmetic, .tensor_work = count_tensor_work,
         .warp_operation_completed = count_shuffle, .loop_iteration = keep_in_step,
         .loop_ended = count_loop, .fence = on_fence,
         .warp_operation_reached = reach_warp_operation, .async_copies_awaited = await_copies,
         .barrier_reached = reach_barrier, .barrier_opened = close_all_warps,
         .bulk_write_issued = begin_batch, .mbarrier_passed = await_batch,
         .block_ended = end_block);
