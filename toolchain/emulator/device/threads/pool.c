#include "pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include "crash.h"
#include "device/memory/snapshot.h"
#include "events/finding.h"
#include "float_mode.h"
#include "scheduler.h"

// A core's worker may need two memory mappings for each of 1,024 threads, and Linux allows 65,530.
enum { MAX_CORES = 24, SHARES_PER_WORKER = 32 };

// More workers join while blocks wait for each other, up to the blocks that the device holds.
enum { MAX_WORKERS = 256 + MAX_CORES };

static const double SECONDS_TO_BE_STUCK = 0.75;

typedef struct Range {
    uint64_t first, count;
} Range;

typedef struct Worker {
    enum { IDLE, CALLED, BUSY } state;
    pthread_cond_t wake;
    const volatile EmuCursor *cursor; // its own, while it is busy
    uint64_t round;                   // the latest in which it said that it waits
    Block *block;
} Worker;

// Worker 0 is whichever host thread made the launch.
static Worker workers[MAX_WORKERS];
static int worker_count = 1;

static struct {
    pthread_mutex_t lock;
    const Grid *grid;
    PoolMode mode;
    BlockRunner *run;
    uint64_t next, end, share;
    ARRAY_OF(Range) returned; // by workers that wait
    int active;               // called or busy
    Worker *token_holder;     // the one that may run, unless the mode is ON_ALL_CORES

    // A round ends when every active worker has said that it waits.
    uint64_t round;
    int waiting;
    double frozen_since;
    uint64_t frozen_memory; // its digest, or 0 if that has not been taken since
    const void *waiting_at;
    uint64_t new_waits;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .round = 1};

static _Thread_local Worker *self;

int pool_worker_count(void) {
    static int known;
    if (known) return known;
    cpu_set_t cores;
    long count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    const char *wanted = getenv("LADDER_THREADS");
    if (wanted && *wanted) {
        char *end;
        count = strtol(wanted, &end, 10);
        if (*end || count < 1)
            refuse_usage("LADDER_THREADS: '%s' is not accepted; give a whole number from 1",
                         wanted);
    }
    return known = (int)LESSER(count, MAX_CORES);
}

// ---- Working. All but the blocks themselves runs under the lock.

static void start_new_round(void) {
    pool.round++;
    pool.waiting = 0;
}

static Range claim(void) {
    start_new_round();
    pool.frozen_since = 0;
    pool.waiting_at = NULL;
    if (pool.returned.count > 0) return pool.returned.items[--pool.returned.count];
    const Range range = {pool.next, LESSER(pool.share, pool.end - pool.next)};
    pool.next += range.count;
    return range;
}

static void wait_for_token(void) {
    while (pool.mode != ON_ALL_CORES && pool.token_holder != self)
        pthread_cond_wait(&self->wake, &pool.lock);
}

static void pass_token(void) {
    if (pool.mode == ON_ALL_CORES || pool.active == 0) return;
    do
        pool.token_holder = &workers[(pool.token_holder - workers + 1) % worker_count];
    while (pool.token_holder->state == IDLE);
    pthread_cond_signal(&pool.token_holder->wake);
}

static void yield_to_cluster(void) {
    pthread_mutex_lock(&pool.lock);
    pool.waiting += self->round != pool.round;
    self->round = pool.round;
    pass_token();
    wait_for_token();
    pthread_mutex_unlock(&pool.lock);
}

static void work(void) {
    self->state = BUSY;
    if (!self->block) self->block = zeroed(1, sizeof *self->block);
    self->block->grid = pool.grid;
    self->block->yield_to_cluster = yield_to_cluster;
    gridDim = pool.grid->launch.grid;
    blockDim = pool.grid->launch.block;
    self->cursor = &emu_cursor;
    const FloatMode hosts_mode = float_mode();
    float_mode_set(PLAIN_FLOAT_MODE | (pool.grid->kernel->flushes_subnormals ? FLUSHING : 0));
    wait_for_token();
    for (Range range; (range = claim()).count > 0;) {
        pthread_mutex_unlock(&pool.lock);
        emu_block = self->block;
        finding_set_kernel(pool.grid->kernel);
        pool.run(range.first, range.count);
        finding_set_kernel(NULL);
        emu_block = NULL;
        pthread_mutex_lock(&pool.lock);
    }
    float_mode_set(hosts_mode);
    self->state = IDLE;
    self->cursor = NULL;
    if (--pool.active == 0 && self != workers) pthread_cond_signal(&workers[0].wake);
    pass_token();
}

static void *help(void *worker) {
    self = worker;
    crash_watch();
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        while (self->state != CALLED)
            pthread_cond_wait(&self->wake, &pool.lock);
        work();
    }
    return NULL;
}

// A fork leaves the helpers behind.
static void forget_helpers(void) {
    while (worker_count > 1)
        workers[--worker_count] = (Worker){0};
}

static bool call_a_helper(void) {
    int number = 1;
    while (number < worker_count && workers[number].state != IDLE)
        number++;
    if (number == worker_count) {
        pthread_t thread;
        if (number == MAX_WORKERS || pthread_create(&thread, NULL, help, &workers[number]) != 0)
            return false;
        pthread_detach(thread);
        if (++worker_count == 2) pthread_atfork(NULL, NULL, forget_helpers);
    }
    workers[number].state = CALLED;
    pool.active++;
    pthread_cond_signal(&workers[number].wake);
    return true;
}

uint64_t pool_run(const Grid *grid, PoolMode mode, BlockRunner *run, uint64_t first, uint64_t end) {
    const uint64_t together = volume(grid->cluster);
    if (together > 1) mode = ONE_BLOCK_AT_A_TIME;
    const uint64_t cores =
        mode == ON_ALL_CORES ? LESSER((uint64_t)pool_worker_count(), end - first) : together;
    crash_watch();
    pthread_mutex_lock(&pool.lock);
    pool.grid = grid;
    pool.mode = mode;
    pool.run = run;
    pool.next = first;
    pool.end = round_up(end, together);
    pool.share = mode == ONE_BLOCK_AT_A_TIME ? 1 : 1 + (end - first) / SHARES_PER_WORKER / cores;
    pool.token_holder = self = workers;
    pool.active = 1;
    while ((uint64_t)pool.active < cores && call_a_helper()) {
    }
    if ((uint64_t)pool.active < together)
        give_up("the system refuses a thread for each block of a cluster.");
    work();

    // A helper that has not woken yet would find nothing left.
    for (int i = 1; mode == ON_ALL_CORES && i < worker_count; i++) {
        pool.active -= workers[i].state == CALLED;
        if (workers[i].state == CALLED) workers[i].state = IDLE;
    }
    while (pool.active > 0)
        pthread_cond_wait(&self->wake, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
    return pool.next;
}

bool pool_is_alone(void) {
    return pool.active == 1;
}

// ---- Blocks that wait

static _Noreturn void diagnose_deadlock(bool blocks_remain) {
    finding_begin(FATAL, "the kernel cannot progress", at_code(pool.waiting_at));
    finding_say(
        "The thread spins here, and no thread that is running will change what it waits for.");
    if (blocks_remain)
        finding_say("The device holds %u of these blocks at once, and the grid has %llu. The rest "
                    "cannot start until one of them ends.",
                    pool.grid->most_resident, (unsigned long long)pool.grid->block_count);
    finding_end_fatal(
        blocks_remain
            ? "A block must not wait for a later one. Split the kernel in two, or launch no more "
              "blocks than fit."
            : "Check the loop's condition, and that some thread makes it false. The emulator runs "
              "one "
              "kernel at a time, so a kernel cannot wait here for the host or for another stream.");
}

// Starts as many blocks again as are waiting. Returns whether there were any.
static bool admit_more(void) {
    bool any = false;
    for (int wanted = pool.active; wanted > 0 && (unsigned)pool.active < pool.grid->most_resident;
         wanted--) {
        const bool unclaimed = !any && (pool.returned.count > 0 || pool.next < pool.end);
        if (!unclaimed && pool.end == pool.grid->block_count) break;
        if (!call_a_helper()) break;
        pool.end += !unclaimed;
        any = true;
    }
    pool.end = round_up(pool.end, volume(pool.grid->cluster));
    return any;
}

static void end_round(const void *code) {
    start_new_round();
    pool.waiting_at = code;
    if (admit_more() || pool.frozen_since == 0) {
        pool.frozen_since = seconds_now();
        pool.frozen_memory = 0;
    }
    if (seconds_now() - pool.frozen_since < SECONDS_TO_BE_STUCK) return;

    // A loop may keep all that changes in memory, where a block with no hooks stores unseen.
    const uint64_t memory = snapshot_digest();
    if (memory == pool.frozen_memory)
        diagnose_deadlock(pool.returned.count > 0 || pool.next < pool.grid->block_count);
    pool.frozen_memory = memory;
    pool.frozen_since = seconds_now();
}

void pool_block_waits(Waiting how, const void *code) {
    ANNOUNCE_IN(emu_block, thread_pausing);
    block_has_side_effect(); // other blocks will see what this one has written
    pthread_mutex_lock(&pool.lock);
    if (emu_cursor.blocks_left > 0) // it may be waiting for one of these
        *APPEND(pool.returned) = (Range){block_number() + 1, emu_cursor.blocks_left};
    emu_cursor.blocks_left = 0;
    if (how != FROZEN) pool.frozen_since = 0;
    pool.new_waits += how == NEWLY_FROZEN;
    pool.waiting += self->round != pool.round;
    self->round = pool.round;
    if (pool.waiting >= pool.active) end_round(code);
    pass_token();
    wait_for_token();
    const bool has_company = pool.active > 1;
    pthread_mutex_unlock(&pool.lock);
    if (has_company) sched_yield();
}

PoolProgress pool_progress(void) {
    pthread_mutex_lock(&pool.lock);
    PoolProgress progress = {pool.next, pool.waiting_at, pool.new_waits};
    FOR_EACH (each, pool.returned)
        progress.blocks_done -= each->count;
    for (int i = 0; i < worker_count; i++)
        if (workers[i].cursor)
            progress.blocks_done -=
                LESSER(progress.blocks_done, workers[i].cursor->blocks_left + 1);
    pthread_mutex_unlock(&pool.lock);
    return progress;
}
