// Chooses which thread of a block runs next.
//
// Threads are the iterations of a plain loop until one has to wait. From then on each waiting
// thread keeps a fiber of its own, and this file switches between them, or lets them do that
// themselves, as emu/relay.h describes.
#ifndef EMU_SCHEDULER_H
#define EMU_SCHEDULER_H

#include "block.h"

// Runs `count` blocks of the grid, from the one numbered `first`. Returns false if one is
// abandoned.
bool block_run_range(uint64_t first, uint64_t count);

// Stops the running block at once, and returns from block_run_range.
_Noreturn void block_abandon(void);
void block_abandon_if_replay(void);

// The running block is about to do something that cannot be undone.
void block_has_side_effect(void);

// The calling thread's record. After this call, the scheduler runs the block.
Thread *block_current_thread(void);

// Runs other threads until this one may go on. block_current_thread must be called first.
void block_wait_at(EmuStop stop);

// See sleep.h. Returns true if there is a deadlock, and this thread is to explain it.
bool block_sleep(EmuSite site, int suspicion);

// Ends the running thread from within any calls, as a `return` from its kernel would.
_Noreturn void block_exit_thread(void);

// Runs every other thread that is ready, and then comes back.
void block_yield(void);

#endif
