// Threads that wait for each other in a loop. Such a thread lets the others of its block run, and
// a block in which all are waiting lets other blocks run. If nothing changes at all, it is stuck.
#ifndef EMU_SPIN_H
#define EMU_SPIN_H

#include "base.h"

// `code` is a return address in the loop. `polled` says that it reads what others may change.
void spin_pause(const void *code, bool polled);

// The running thread has changed memory, so it is not stuck.
void spin_made_progress(void);

#endif
