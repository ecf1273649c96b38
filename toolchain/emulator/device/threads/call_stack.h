// Where an instrumented thread is: the calls that it is in, and its iteration of each loop.
#ifndef EMU_CALL_STACK_H
#define EMU_CALL_STACK_H

#include "events/attachment.h"

enum { MAX_FRAMES = 48 };

// A call or a loop.
typedef struct Frame {
    uint64_t calls;   // a hash of the calls that lead here
    uint64_t path;    // a hash of those calls, and of the iteration of each loop
    const void *code; // the return address of the call, or one in the loop
    uint32_t iterations;
    bool is_loop;
    bool only_waits;      // the loop stores nothing, so it may be waiting for another thread
    uint8_t rolled_loops; // how many of the loops so far nvcc cannot unroll in full
    uint8_t unrolling;    // an EmuUnrolling, of the innermost loop

    // The profile counts only some iterations of a long loop, and sets these: see thinning.h.
    uint32_t weight; // how many iterations this one stands for, or 0
    bool is_skipped;
} Frame;

typedef struct CallStack {
    Frame *top;
    unsigned too_deep; // frames past the last, which are not recorded
    EmuLocal *locals;  // the local arrays in scope, innermost first
    bool next_atomic_is_blind, atomic_is_on_reals;
    unsigned polls; // volatile reads, since the thread last stored or paused
    Attachments attachments;
    Frame frames[MAX_FRAMES];
} CallStack;

// The memory of the running thread's local variables.
typedef struct ThreadStack {
    const char *start;
    size_t bytes;
} ThreadStack;
extern _Thread_local ThreadStack thread_stack;

// The running thread's. Null unless its block is instrumented.
extern _Thread_local CallStack *current_stack;

static inline void call_stack_push(CallStack *stack, const void *code, bool is_loop,
                                   bool only_waits) {
    const Frame *outer = stack->top;
    if (UNLIKELY(outer == &stack->frames[MAX_FRAMES - 1])) {
        stack->too_deep++;
        return;
    }
    *++stack->top = (Frame){is_loop ? outer->calls : hash_mix(outer->calls, (uintptr_t)code),
                            hash_mix(outer->path, (uintptr_t)code),
                            code,
                            0,
                            is_loop,
                            is_loop ? only_waits : outer->only_waits,
                            outer->rolled_loops,
                            outer->unrolling,
                            outer->weight,
                            false};
}

static inline void call_stack_pop(CallStack *stack) {
    if (UNLIKELY(stack->too_deep))
        stack->too_deep--;
    else
        stack->top--;
}

static inline uint64_t call_stack_hash(const CallStack *stack) {
    return stack->top->calls;
}

// Finds where two threads went different ways: the first call of each that the other did not make.
void call_stack_find_fork(const CallStack *a, const CallStack *b, const void **call_a,
                          const void **call_b);

#endif
