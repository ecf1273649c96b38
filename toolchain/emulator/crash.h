// Turns a signal raised inside a kernel into a diagnosis.
#ifndef EMU_CRASH_H
#define EMU_CRASH_H

#include <signal.h>

// The handler needs a stack of its own, since the kernel's may be what overflowed.
typedef struct CrashStack {
    char bytes[128 << 10];
    stack_t previous;
} CrashStack;

void crash_watch(CrashStack *stack);
void crash_unwatch(const CrashStack *stack);

#endif
