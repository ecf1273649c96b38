// Runs the block that has just ended again, with other values where CUDA leaves them undefined.
// If its output is the same, the program does not depend on them. From block_ended:
//
//   if (!replay_begin()) return;
//   const bool matters = !replay_gives_same_output((Variation){shuffle, 7, false});
//   replay_end();
//
// Listeners do not hear a replay, and it leaves memory and printed text as they were.
#ifndef EMU_REPLAY_H
#define EMU_REPLAY_H

#include "support/base.h"

typedef struct Variation {
    // A shuffle that reads from absent lanes, or the name and the line of an unset variable.
    EmuSite source;
    int64_t value;          // that it gets
    bool is_for_all_locals; // in place of one source
} Variation;

// Undoes the block. Returns false if it cannot be undone, and then nothing else may be called.
bool replay_begin(void);

// A replay that crashes, has a finding, waits for another block or runs on has a different output.
bool replay_gives_same_output(Variation variation);
void replay_end(void);

// Whether this place may have one more set of replays. They are limited, to save time.
bool replay_is_affordable_at(uint64_t place);

// Whether the block that has just ended took so little time that a few replays would not show.
bool replay_is_quick(void);

// For the hooks.
int64_t replay_unset_value(EmuSite variable);
void replay_note_block(uint64_t number);
void replay_count_time(void);

#endif
