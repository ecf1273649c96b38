// Writes to standard error, one thread at a time, and after anything that the program has printed.
#ifndef EMU_MESSAGES_H
#define EMU_MESSAGES_H

#include <stdarg.h>

#include "common/base/console.h"

// The lock may be taken again by the thread that holds it.
void messages_lock(void);
void messages_unlock(void);

// Takes the lock, and flushes standard output.
void messages_begin(void);
void messages_write_line(const char *start, const char *format, va_list arguments);

// Each prints one line. give_up then ends the program with status 1, and refuse_usage with 2.
PRINTF_LIKE(1) void tell(const char *format, ...);
PRINTF_LIKE(1) _Noreturn void give_up(const char *format, ...);
PRINTF_LIKE(1) _Noreturn void refuse_usage(const char *format, ...);

#endif
