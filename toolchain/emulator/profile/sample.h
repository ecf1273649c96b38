// Chooses how many of a launch's blocks the profile counts. It goes by the work that has been
// counted and not by time, so that a profile is the same on every run.
#ifndef EMU_SAMPLE_H
#define EMU_SAMPLE_H

#include "tally.h"

static inline bool profile_is_wanted(void) {
    return emu_settings.profile != NULL;
}

static inline bool sample_includes_block(void) {
    return tally_weight > 0;
}

// One for each access, branch, loop iteration and thread.
extern uint64_t sample_work_done;

static inline void sample_count_work(void) {
    sample_work_done++;
}

#endif
