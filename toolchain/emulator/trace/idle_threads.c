// Tells the grader how much time goes on the threads of a huge grid that load nothing.
#include "device/memory/region.h"
#include "device/threads/grid.h"
#include "events/listener.h"
#include "socket.h"

enum { THREADS_IN_A_BATCH = 1 << 18 };

static uint64_t threads, loads; // in this batch
static double batch_started;

static void start_batch(const Grid *grid) {
    (void)grid;
    threads = loads = 0;
    batch_started = seconds_now();
}

static void count_load(const MemoryAccess *access) {
    loads += only_reads(access->kind) && access->region->kind != EMU_SHARED;
}

// At least as many threads were idle as there were more threads than loads.
static void end_thread(void) {
    if (++threads < THREADS_IN_A_BATCH) return;
    const double idle = (seconds_now() - batch_started) * (1 - (double)loads / (double)threads);
    if (idle > 0) trace_add(EMU_ENTRY_IDLE, &idle, sizeof idle);
    start_batch(NULL);
}

LISTENER(.is_wanted = trace_is_wanted, .grid_starting = start_batch, .access = count_load,
         .thread_ending = end_thread);
