#include "sharing.h"

#include "device/memory/region.h"
#include "device/threads/call_stack.h"

// Threads often load the same few values, such as a size or a scale.
enum { LEAST_REPEAT = 32 };

// Some accesses, and a hash of their addresses that does not depend on their order.
typedef struct Stretch {
    uint64_t count, hash;
} Stretch;

typedef struct ThreadWork {
    uint64_t accesses;
    Stretch loads, unused; // the second is since the thread last passed anything on
} ThreadWork;

static EmuLaunchEntry *launch;
static size_t attachment;
static Map seen_loads, seen_unused;

void sharing_start(EmuLaunchEntry *entry) {
    launch = entry;
    attachment = attachment_reserve(ON_THREADS, sizeof(ThreadWork));
}

void sharing_forget_threads(void) {
    map_clear(&seen_loads);
    map_clear(&seen_unused);
}

static ThreadWork *threads_work(void) {
    return attachment_at(&current_stack->attachments, attachment);
}

void sharing_start_thread(void) {
    *threads_work() = (ThreadWork){0};
}

void sharing_pass_on(void) {
    threads_work()->unused = (Stretch){0};
}

static void extend(Stretch *stretch, const MemoryAccess *access) {
    const uint64_t block = access->region->kind != EMU_SHARED
                               ? 0
                               : hash_mix(hash_mix(blockIdx.x, blockIdx.y), blockIdx.z);
    stretch->count++;
    if (only_reads(access->kind))
        stretch->hash += hash_mix(hash_mix(block, (uintptr_t)access->address), 1);
}

void sharing_add_access(const MemoryAccess *access, bool is_new) {
    ThreadWork *work = threads_work();
    launch->accesses++;
    work->accesses++;
    launch->busiest_threads_accesses = GREATER(launch->busiest_threads_accesses, work->accesses);
    if (only_reads(access->kind)) {
        launch->loads += access->region->kind != EMU_SHARED;
        extend(&work->loads, access);
    }
    if (is_atomic(access->kind) || (is_new && only_writes(access->kind)))
        sharing_pass_on();
    else
        extend(&work->unused, access);
}

static bool is_repeat(Map *seen, Stretch stretch) {
    if (stretch.count < LEAST_REPEAT || !stretch.hash) return false;
    void **slot = map_slot(seen, stretch.hash | 1);
    const bool was_seen = *slot != NULL;
    *slot = seen;
    return was_seen;
}

void sharing_end_thread(void) {
    const ThreadWork *work = threads_work();
    if (is_repeat(&seen_unused, work->unused)) launch->repeated += work->unused.count;
    if (is_repeat(&seen_loads, work->loads)) launch->alike += work->accesses;
}
