// A fiber is a stack that can be left and resumed. A CUDA thread gets one only when it must wait.
#ifndef EMU_FIBER_H
#define EMU_FIBER_H

#include "support/base.h"

#if !(defined(__x86_64__) || defined(__aarch64__)) || defined(EMU_PORTABLE_FIBERS)
#define EMU_USE_UCONTEXT
#include <ucontext.h>
#endif

// CUDA gives a thread at most 512 KiB of local memory; the rest is for the emulator and printf.
enum { FIBER_STACK_BYTES = 576 << 10 };

typedef struct Fiber {
#ifdef EMU_USE_UCONTEXT
    ucontext_t context;
#else
    void *stack_pointer;
#endif
    const char *stack; // the lowest address
    size_t stack_bytes;
    void (*entry)(void);
    struct Fiber *next_idle, *next_made;
    struct CallStack *calls; // of the instrumented thread that runs on it
} Fiber;

// `entry` must never return. Returns null when there is no memory for the stack.
Fiber *fiber_create(void (*entry)(void));

// Makes later fibers larger, if a program has raised cudaLimitStackSize that far.
void fibers_allow_for_limit(size_t gpu_stack_bytes);
bool fiber_is_too_small(const Fiber *fiber);

// Forgets what a fiber was doing. It must not be the running one.
void fiber_restart(Fiber *fiber);

// With all that follow it by `next_made`.
void fibers_destroy(Fiber *first);

bool fiber_overflowed_at(const Fiber *fiber, const void *address);

// A zeroed Fiber stands for the calling thread's own stack.
#if defined(EMU_USE_UCONTEXT) || defined(__SANITIZE_ADDRESS__)
void fiber_switch(Fiber *from, Fiber *to);
#else
void emu_swap_stacks(void **save, void *load, Fiber *entering);
static inline void fiber_switch(Fiber *from, Fiber *to) {
    emu_swap_stacks(&from->stack_pointer, to->stack_pointer, to);
}
#endif

#endif
