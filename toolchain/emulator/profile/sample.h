// Chooses how many of a launch's blocks the profile counts. It goes by the work that has been
// counted and not by time, so that a profile is the same on every run.
#ifndef EMU_SAMPLE_H
#define EMU_SAMPLE_H

#include "tally.h"

static inline bool profile_is_wanted(void) {
    return emu_settings.profile || emu_settings.card;
}

static inline bool sample_includes_block(void) {
    return tally_weight > 0;
}

// How many requests one of the running thread's stands for. 0 if it is not counted.
static inline uint64_t sample_weight(void) {
    return tally_weight && current_stack ? tally_weight * current_stack->top->weight : 0;
}

// One for each access, branch, loop iteration and thread. The second is of the running block, with
// the iterations that were not counted.
extern uint64_t sample_work_done, sample_work_of_block;

static inline void sample_count_work(void) {
    sample_work_done++;
    sample_work_of_block += current_stack->top->weight;
}

// Whether --sample-only has left any work out, so that the program's results are not valid.
bool sample_has_left_work_out(void);

#endif
