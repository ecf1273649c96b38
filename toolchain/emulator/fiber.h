// A fiber is a stack that can be left and resumed. A CUDA thread gets one only when it must wait.
#ifndef EMU_FIBER_H
#define EMU_FIBER_H

#include <stdbool.h>
#include <stddef.h>

#if !defined(__x86_64__) || defined(EMU_PORTABLE_FIBERS)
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
    struct Fiber *next_idle;
} Fiber;

// `entry` must never return. Returns null when there is no memory for the stack.
Fiber *fiber_create(void (*entry)(void));

// A zeroed Fiber stands for the calling thread's own stack.
void fiber_switch(Fiber *from, Fiber *to);

bool fiber_overflowed_at(const Fiber *fiber, const void *address);

#endif
