// Spin loops, such as `while (!*flag);`. A thread that spins lets the others of its block run, and
// a block whose threads all spin lets other blocks run. If nothing changes at all, that is a
// deadlock.
#ifndef EMU_SPIN_H
#define EMU_SPIN_H

#include "support/base.h"

// `code` is a return address in the loop. `polled` says that it reads what others may change.
void spin_pause(const void *code, bool polled);

// As emu_maybe_spinning. `frame` is that of the function which the kernel has called.
void spin_poll_from(const void *frame, const void *code);

// The running thread has changed memory, so it is not stuck.
void spin_made_progress(void);

#endif
