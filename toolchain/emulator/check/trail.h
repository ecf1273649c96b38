// Where a checked thread is: the calls that it is in, and its turn in each loop.
#ifndef EMU_TRAIL_H
#define EMU_TRAIL_H

#include "base.h"

enum { TRAIL_DEPTH = 48, MAX_ASYNC_COPIES = 64 };

typedef struct Frame {
    uint64_t calls, path; // hashes: of the calls alone, and of the calls and the turns
    const void *code;     // the return address of the call, or one in the loop
    uint32_t turns;
    bool is_loop, only_waits;
    uint8_t rolled_loops; // how many of the loops so far nvcc cannot unroll in full
} Frame;

typedef struct AsyncCopy {
    void *to;
    uint32_t bytes, batch;
    const void *code;
} AsyncCopy;

typedef struct Trail {
    Frame *top;
    unsigned too_deep; // frames past the last, which are not recorded
    EmuLocal *locals;
    bool next_atomic_is_blind, has_polled;
    uint32_t async_count, async_batch;
    AsyncCopy *async_copies;
    uint64_t accesses; // counted only for a grader
    struct Lane *lane; // see profile/lane.h
    Frame frames[TRAIL_DEPTH];
} Trail;

// The running thread's. Null unless its block is checked.
extern _Thread_local Trail *current_trail;

static inline void trail_push(Trail *trail, const void *code, bool is_loop, bool only_waits) {
    const Frame *outer = trail->top;
    if (UNLIKELY(outer == &trail->frames[TRAIL_DEPTH - 1])) {
        trail->too_deep++;
        return;
    }
    *++trail->top = (Frame){is_loop ? outer->calls : hash_mix(outer->calls, (uintptr_t)code),
                            hash_mix(outer->path, (uintptr_t)code),
                            code,
                            0,
                            is_loop,
                            is_loop ? only_waits : outer->only_waits,
                            outer->rolled_loops};
}

static inline void trail_pop(Trail *trail) {
    if (UNLIKELY(trail->too_deep))
        trail->too_deep--;
    else
        trail->top--;
}

static inline uint64_t trail_call_path(const Trail *trail) {
    return trail->top->calls;
}

// The first call that each of two threads made and the other did not.
void trail_find_parting(const Trail *a, const Trail *b, const void **call_a, const void **call_b);

#endif
