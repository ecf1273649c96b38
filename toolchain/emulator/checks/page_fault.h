// What a signal handler can learn from the processor about a fault, and ask of it.
#ifndef EMU_PAGE_FAULT_H
#define EMU_PAGE_FAULT_H

#include <stdbool.h>

// False if the processor is one that this cannot ask.
bool fault_is_write(const void *context);

// Asks for a SIGTRAP after each instruction. Only x86 lets a program do that; others return false.
bool fault_set_stepping(void *context, bool on);

#endif
