// Puts the accesses of single threads together into the requests of warps.
//
// Lanes belong to one request if they are at the same instruction, by the same calls, in the same
// turn of every loop. A request is counted and dropped as soon as no other lane can join it.
#ifndef EMU_COLLECT_H
#define EMU_COLLECT_H

#include "check/access.h"
#include "check/trail.h"
#include "memory/regions.h"

// Whether the running block is one that the profile counts. Only then may the rest be called.
extern bool profile_is_collecting;
extern uint64_t profile_events;

void profile_start_block(void);
void profile_end_block(void);
void profile_start_thread(Trail *trail);
void profile_end_thread(void);
void profile_arrival(EmuSite barrier);
void profile_barrier(void);

// The thread has done something that the compiler may not move accesses across.
void profile_forget_values(void);

// Lets the other lanes run, if this one is far ahead of them.
void profile_keep_in_step(void);

void profile_access(const Region *region, const void *address, size_t bytes, AccessKind kind,
                    const void *code);
void profile_texture_read(const void *code);
void profile_branch(const void *code, bool is_loop, uint64_t value);

#endif
