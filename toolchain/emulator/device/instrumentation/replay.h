// Runs the block that has just ended again, with other values where CUDA leaves them undefined.
// If its output is the same, the program does not depend on them. From block_ended:
//
//   if (!replay_begin()) return;
//   const bool matters = !replay_gives_same_output((Variation){shuffle, 7});
//   replay_end();
//
// Listeners do not hear a replay, and it leaves memory and printed text as they were.
#ifndef EMU_REPLAY_H
#define EMU_REPLAY_H

#include "support/base.h"

typedef struct Variation {
    EmuSite shuffle; // which gets `shuffled_value` from absent lanes; it may be {0}
    int64_t shuffled_value;
} Variation;

// Undoes the block. Returns false if it cannot be undone, and then nothing else may be called.
bool replay_begin(void);

// A replay that crashes, has a finding, waits for another block or runs on has a different output.
bool replay_gives_same_output(Variation variation);
void replay_end(void);

// Whether this place may have one more set of replays. They are limited, to save time.
bool replay_is_affordable_at(uint64_t place);

// For instrumented_block.c.
void replay_note_block(uint64_t number);
void replay_count_time(void);

#endif
