// What happens in a checked block, passed on to the checks and to the profile.
#ifndef EMU_OBSERVE_H
#define EMU_OBSERVE_H

#include "access.h"
#include "well_read.h"

void observe_grid_start(void);
void observe_grid_end(void);

// A block that is still running then is undone, if that is possible, and run again unchecked.
extern double observe_deadline;
extern uint64_t observe_blocks_given_up;

// Runs the block.
void observe_block(uint64_t number);

void observe_thread_start(void);
void observe_thread_end(void);
void observe_pause(void);
void observe_resume(void);
void observe_arrival(EmuSite barrier);
void observe_barrier(void);
void observe_block_waits(void);
void observe_time_passing(void);

// What a thread may touch freely: its stack, and thread-locals such as threadIdx.
typedef struct OwnMemory {
    const char *stack, *locals;
    size_t stack_bytes, locals_bytes;
} OwnMemory;
extern _Thread_local OwnMemory observe_own;

void observe_other_access(const void *address, size_t bytes, AccessKind kind, const void *code);

// `code` is the return address into the program. Outside a checked block this does nothing.
static inline void observe_access(const void *address, size_t bytes, AccessKind kind,
                                  const void *code) {
    if (kind == ACCESS_READ && bytes == 4 && is_well_read(address)) return;
    if (!is_within(address, observe_own.locals, observe_own.locals_bytes))
        observe_other_access(address, bytes, kind, code);
}

// From now on the running block cannot be undone.
void observe_side_effect(void);

#endif
