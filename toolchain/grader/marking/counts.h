// The profile's counts, by the names that an assignment's goals use.
#ifndef GRADER_COUNTS_H
#define GRADER_COUNTS_H

#include <emu/trace.h>

typedef struct Count {
    const char *name;
    EmuCount of;
    EmuCount over; // for an average; otherwise EMU_COUNTS
} Count;

const Count *count_named(const char *name); // or null
const char *count_names(void);

#endif
