#include "collect.h"

#include <string.h>

#include "lane.h"
#include "merge.h"
#include "threads/block.h"

enum {
    BUCKETS = 1 << 14,
    MOST_OPEN = 1 << 17,
    LONGEST_LEAD = 256,
    WIDEST_ACCESS = 16,
    WARPS = MAX_BLOCK_THREADS / WARP_SIZE
};

typedef struct Open {
    Gathered gathered;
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

bool profile_is_collecting;
uint64_t profile_events;
static _Thread_local Collector *collector;

static void close_request(unsigned warp, Open *open) {
    Open **link = &collector->buckets[open->key % BUCKETS];
    while (*link != open)
        link = &(*link)->in_bucket;
    *link = open->in_bucket;
    *(open->older ? &open->older->newer : &collector->warps[warp].oldest) = open->newer;
    *(open->newer ? &open->newer->older : &collector->warps[warp].newest) = open->older;
    merge_add(&collector->warps[warp].window, &open->gathered);
    open->in_bucket = collector->spare;
    collector->spare = open;
    collector->open_count--;
}

static void close_warp(unsigned warp) {
    while (collector->warps[warp].oldest)
        close_request(warp, collector->warps[warp].oldest);
    merge_flush(&collector->warps[warp].window);
}

static bool is_in_first_turn(const Trail *trail) {
    const Frame *frame = trail->top;
    while (frame > trail->frames && !frame->is_loop)
        frame--;
    return frame->turns == 1;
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
typedef struct Event {
    uint64_t identity; // of the instruction
    const void *code;
    Counter kind;
    bool is_loop;
    unsigned bytes;
    uint64_t value;
    const Region *region;
    Verdict verdict;
} Event;

// Wherever the program is loaded, so that every run has the same collisions in `visits`.
static uint64_t number_of(const void *code) {
    return (uintptr_t)code - (uintptr_t)profile_branch;
}

// A loop made with goto has no turns, so a lane's visits to an instruction are counted too.
static uint64_t key_of(const Event *event, Trail *trail, unsigned warp) {
    const uint64_t key = hash_mix(trail->top->path, event->identity);
    struct Visit *visit = &trail->lane->visits[event->identity % VISIT_SLOTS];
    *visit = (struct Visit){key, visit->key == key ? visit->count + 1 : 0};
    return hash_mix(key, visit->count * WARPS + warp);
}

static void join(const Event *event) {
    Trail *trail = current_trail;
    const unsigned thread = emu_block->thread->number, warp = thread / WARP_SIZE,
                   lane = thread % WARP_SIZE;
    const uint64_t key = key_of(event, trail, warp);
    Open *open = collector->buckets[key % BUCKETS];
    while (open && (open->key != key || open->gathered.request.lanes >> lane & 1))
        open = open->in_bucket;
    if (!open) {
        open = open_request(warp, key);
        Gathered *fresh = &open->gathered;
        fresh->site = tally_site(hash_mix(trail->top->calls, event->identity), event->code, trail);
        fresh->request.kind = event->kind;
        fresh->request.is_loop = event->is_loop;
        fresh->request.lanes = 0;
        fresh->request.bytes = event->bytes;
        fresh->region = event->region;
        fresh->stretch = event->verdict.stretch;
        fresh->is_needless = true;
        fresh->in_first_turn = is_in_first_turn(trail);
        trail->lane->requests_opened++;
    }
    Gathered *gathered = &open->gathered;
    gathered->request.lanes |= 1u << lane;
    gathered->request.values[lane] = event->value;
    gathered->is_needless &= event->verdict.is_needless;
    profile_events++;
    if (!(emu_block->warps[warp].live & ~gathered->request.lanes)) close_request(warp, open);
}

// A GPU moves a struct in pieces as wide as its alignment. An access wider than the array's own
// elements is taken for a cast to a vector type.
static size_t piece_bytes(const Region *region, uintptr_t address, size_t bytes) {
    const EmuType element = region->element;
    const size_t natural = (size_t)1 << __builtin_ctzl(bytes | address | WIDEST_ACCESS);
    if (element.is_struct) return LESSER(natural, element.alignment);
    return bytes == natural || !element.bytes ? natural : LESSER(natural, element.alignment);
}

static Counter kind_of(const Region *region, AccessKind kind) {
    if (is_atomic(kind)) return ATOMIC_REQUESTS;
    if (region->kind == EMU_CONSTANT_VARIABLE) return CONSTANT_REQUESTS;
    if (region->kind == EMU_SHARED) return only_reads(kind) ? SHARED_LOADS : SHARED_STORES;
    return only_reads(kind) ? GLOBAL_LOADS : GLOBAL_STORES;
}

void profile_access(const Region *region, const void *address, size_t bytes, AccessKind kind,
                    const void *code) {
    Lane *lane = current_trail->lane;
    Event event = {.code = code, .kind = kind_of(region, kind), .region = region};
    lane->rolled_loops = current_trail->top->rolled_loops;
    event.verdict = lane_judge(lane, region, emu_block->grid->kernel->has_restrict,
                               (uintptr_t)address, bytes, kind);
    int *common = kind == ACCESS_WRITE ? &lane->common_store : &lane->common_load;
    const uint64_t instruction = *common ? (uint64_t)*common : number_of(code);
    *common = 0;
    // s[i] and s[i + stride] are neighbours for one turn only, so a loop that stays one keeps both.
    if (lane->rolled_loops && !region->element.is_struct && event.verdict.stretch)
        event.verdict.stretch = hash_mix(event.verdict.stretch, instruction);
    event.bytes = (unsigned)(bytes <= BANK_BYTES && !region->element.is_struct && bytes != 3
                                 ? bytes
                                 : piece_bytes(region, (uintptr_t)address, bytes));
    if (is_atomic(kind) || kind == ACCESS_ASYNC_WRITE) event.bytes = (unsigned)bytes;
    for (size_t at = 0; at < bytes; at += event.bytes) {
        event.identity = hash_mix(instruction, at * COUNTERS + event.kind);
        event.value = (uintptr_t)address + at;
        join(&event);
    }
}

void profile_branch(const void *code, bool is_loop, uint64_t value) {
    emu_common_accesses(0, 0);
    if (is_loop) lane_leave_loop(current_trail->lane, current_trail->top->rolled_loops);
    join(&(Event){.identity = hash_mix(number_of(code), BRANCHES),
                  .code = code,
                  .kind = BRANCHES,
                  .is_loop = is_loop,
                  .value = value});
}

void profile_texture_read(const void *code) {
    join(&(Event){.identity = hash_mix(number_of(code), TEXTURE_REQUESTS),
                  .code = code,
                  .kind = TEXTURE_REQUESTS});
}

void emu_common_accesses(int next_load, int next_store) {
    if (!profile_is_collecting || !current_trail) return;
    current_trail->lane->common_load = next_load;
    current_trail->lane->common_store = next_store;
}

void profile_keep_in_step(void) {
    Lane *lane = current_trail->lane;
    profile_events++;
    if (lane->requests_opened < LONGEST_LEAD) return;
    lane->requests_opened = 0;
    block_yield();
}

void profile_forget_values(void) {
    lane_forget(current_trail->lane);
}

void profile_start_block(void) {
    if (!collector) collector = zeroed_for_thread(sizeof *collector);
}

void profile_barrier(void) {
    for (unsigned warp = 0; warp * WARP_SIZE < emu_block->size; warp++)
        close_warp(warp);
}

void profile_end_block(void) {
    profile_barrier();
}

void profile_start_thread(Trail *trail) {
    if (!trail->lane) trail->lane = zeroed(1, sizeof *trail->lane);
    Lane *lane = trail->lane;
    memset(lane->classes, 0, sizeof lane->classes);
    memset(lane->visits, 0, sizeof lane->visits);
    lane->known_count = lane->clock = lane->forgettings = lane->requests_opened = 0;
    lane->common_load = lane->common_store = 0;
    profile_events++;
}

void profile_end_thread(void) {
    const unsigned thread = emu_block->thread->number;
    if (emu_block->warps[thread / WARP_SIZE].live == 1u << thread % WARP_SIZE)
        close_warp(thread / WARP_SIZE);
}

void profile_arrival(EmuSite barrier) {
    profile_forget_values();
    current_trail->lane->requests_opened = 0;
    if (emu_block->barrier.count == 1) tally_barrier(barrier);
}
