// A fiber is a stack that can be left and resumed. A CUDA thread gets one only when it must wait.
#ifndef EMU_FIBER_H
#define EMU_FIBER_H

#include <setjmp.h>

#include "support/base.h"

#if !defined(EMU_SWITCHES_IN_LINE) || defined(EMU_PORTABLE_FIBERS)
#define EMU_USE_UCONTEXT
#include <ucontext.h>
#endif

// CUDA gives a thread at most 512 KiB of local memory; the rest is for the emulator and printf.
enum { FIBER_STACK_BYTES = 576 << 10 };

typedef struct EmuFiber {
#ifdef EMU_USE_UCONTEXT
    ucontext_t ucontext;
#endif
    EmuContext *context; // its thread's while it has one, and otherwise its own
    EmuContext own_context;
    const char *stack; // the lowest address
    size_t stack_bytes;
    void (*entry)(void);
    struct EmuFiber *next_idle, *next_made;
    jmp_buf *exit_point;     // see block_exit_thread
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

// A Fiber with no stack stands for the calling thread's own. Kernels may switch fibers themselves,
// as in emu/relay.h, only if that takes nothing but emu_switch.
#if defined(EMU_USE_UCONTEXT) || defined(__SANITIZE_ADDRESS__)
enum { FIBERS_CAN_RELAY = false };
void fiber_switch(Fiber *from, Fiber *to);
#else
enum { FIBERS_CAN_RELAY = true };
static inline void fiber_switch(Fiber *from, Fiber *to) {
    emu_switch(from->context, to->context);
}
#endif

#endif
