// Runs one block with its hooks. If that takes too long, the block is undone and run at full speed.
#ifndef EMU_INSTRUMENTED_BLOCK_H
#define EMU_INSTRUMENTED_BLOCK_H

#include "device/threads/block.h"

typedef struct BlockTerms {
    double deadline;        // by seconds_now
    uint64_t sample_weight; // see sampling.h
} BlockTerms;

// For the blocks that run from now on.
void instrumented_blocks_set(BlockTerms terms);

// A BlockRunner for pool_run. `count` is 1.
bool instrumented_block_run(uint64_t number, uint64_t count);

// Called now and then from a loop. It may abandon the block.
void instrumented_block_check_time(void);

// How many blocks have missed their deadline since the program started.
uint64_t instrumented_blocks_abandoned(void);

#endif
