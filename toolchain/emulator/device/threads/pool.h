// Spreads the blocks of a grid over the CPU's cores. The caller holds the runtime's lock.
#ifndef EMU_POOL_H
#define EMU_POOL_H

#include "grid.h"

// The cores that this process may use, or LADDER_THREADS.
int pool_worker_count(void);

typedef enum PoolMode {
    ON_ALL_CORES,
    IN_ORDER,            // on one core, so that atomics give the same results on every run
    ONE_BLOCK_AT_A_TIME, // so that findings are the same on every run
} PoolMode;

// Runs `count` blocks on the calling worker, as block_run_range does.
typedef bool BlockRunner(uint64_t first, uint64_t count);

// Runs blocks `first` to `end` - 1, and any later ones that those wait for or share a cluster with.
// Returns the first block that has not run.
uint64_t pool_run(const Grid *grid, PoolMode mode, BlockRunner *run, uint64_t first, uint64_t end);

// Whether the calling block is the only one that has started and not finished.
bool pool_is_alone(void);

typedef enum Waiting {
    RESTLESS,     // its threads still change, as they would if they counted their polls
    NEWLY_FROZEN, // they no longer do, but they have since the last call
    FROZEN,
} Waiting;

// Called now and then by a block whose threads all wait.
void pool_block_waits(Waiting how, const void *code);

// For another thread to read. `waiting_at` is where all the running blocks wait, or null.
typedef struct PoolProgress {
    uint64_t blocks_done;
    const void *waiting_at;
    uint64_t new_waits; // which grows while blocks get on from one wait to the next
} PoolProgress;
PoolProgress pool_progress(void);

#endif
