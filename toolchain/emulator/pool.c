#include "pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "block.h"
#include "crash.h"
#include "diagnosis.h"

// A worker may need two memory mappings for each of 1,024 threads, and Linux allows 65,530.
enum { MAX_WORKERS = 24 };
enum { SHARES_PER_WORKER = 32 };

typedef struct Worker {
    Block block;
    CrashStack crash_stack;
} Worker;

// Worker 0 is whichever host thread made the launch.
static Worker workers[MAX_WORKERS];

static struct {
    pthread_mutex_t lock;
    pthread_cond_t opened, drained;
    int helpers, busy_helpers;
    const EmuKernel *kernel;
    const EmuLaunch *launch;
    uint64_t block_count, share;
    _Atomic uint64_t next_block;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .opened = PTHREAD_COND_INITIALIZER,
          .drained = PTHREAD_COND_INITIALIZER};

int pool_worker_count(void) {
    cpu_set_t cores;
    long count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    const char *wanted = getenv("LADDER_THREADS");
    if (wanted && *wanted) {
        char *end;
        count = strtol(wanted, &end, 10);
        if (*end || count < 1) diagnose_usage("LADDER_THREADS", wanted, "a whole number from 1");
    }
    return count < MAX_WORKERS ? (int)count : MAX_WORKERS;
}

static void run_shares(Worker *worker) {
    gridDim = pool.launch->grid;
    blockDim = pool.launch->block;
    worker->block.kernel = pool.kernel;
    emu_block = &worker->block;
    for (uint64_t first;
         (first = atomic_fetch_add(&pool.next_block, pool.share)) < pool.block_count;) {
        const uint64_t left = pool.block_count - first;
        block_run_range(first, left < pool.share ? left : pool.share);
    }
    emu_block = NULL;
}

static void *help(void *argument) {
    Worker *worker = argument;
    crash_watch(&worker->crash_stack);
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        while (pool.next_block >= pool.block_count)
            pthread_cond_wait(&pool.opened, &pool.lock);
        pool.busy_helpers++;
        pthread_mutex_unlock(&pool.lock);
        run_shares(worker);
        pthread_mutex_lock(&pool.lock);
        if (--pool.busy_helpers == 0) pthread_cond_signal(&pool.drained);
    }
    return NULL;
}

// The sanitizer runs one block at a time, so that its findings are the same on every run.
static void start_helpers(void) {
    const int wanted = emu_sanitizing ? 0 : pool_worker_count() - 1;
    pthread_t thread;
    while (pool.helpers < wanted &&
           pthread_create(&thread, NULL, help, &workers[pool.helpers + 1]) == 0) {
        pthread_detach(thread);
        pool.helpers++;
    }
}

void pool_run(const EmuKernel *kernel, const EmuLaunch *launch) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_helpers);

    pthread_mutex_lock(&pool.lock);
    pool.kernel = kernel;
    pool.launch = launch;
    pool.block_count = (uint64_t)launch->grid.x * launch->grid.y * launch->grid.z;
    pool.share = 1 + pool.block_count / SHARES_PER_WORKER / (pool.helpers + 1);
    pool.next_block = 0;
    if (pool.block_count > 1) pthread_cond_broadcast(&pool.opened);
    pthread_mutex_unlock(&pool.lock);

    crash_watch(&workers[0].crash_stack);
    run_shares(&workers[0]);
    crash_unwatch(&workers[0].crash_stack);

    pthread_mutex_lock(&pool.lock);
    while (pool.busy_helpers > 0)
        pthread_cond_wait(&pool.drained, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}
