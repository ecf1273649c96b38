// Counts how a launch's threads share its loads and stores, and how many of those are repeats.
#ifndef EMU_SHARING_H
#define EMU_SHARING_H

#include <emu/trace.h>

#include "events/access.h"

// The counts go into this entry.
void sharing_start(EmuLaunchEntry *entry);
void sharing_forget_threads(void);

void sharing_start_thread(void);
void sharing_end_thread(void);

// A store is new unless it only overwrites another of the same launch.
void sharing_add_access(const MemoryAccess *access, bool is_new);

// The thread hands on what it has worked out, as in a shuffle.
void sharing_pass_on(void);

#endif
