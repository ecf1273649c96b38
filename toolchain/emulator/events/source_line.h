// Finds the user's source line for an address in the program's code, by running addr2line.
#ifndef EMU_SOURCE_LINE_H
#define EMU_SOURCE_LINE_H

#include "support/base.h"

// The line of the call that returns there. Its `file` is null if that is not in the user's source.
EmuSite source_line_of_call(const void *return_address);

// Looks many up at once, which makes the calls above quick.
void source_lines_prepare(const void *const *return_addresses, size_t count);

// The calls on this thread's stack, innermost first. Taking them is quick.
typedef struct Backtrace {
    const void *calls[48];
    size_t count;
} Backtrace;
Backtrace backtrace_here(void);

// The user's lines in it, with those of inlined calls. Returns how many it has stored.
size_t source_lines_of_backtrace(const Backtrace *backtrace, EmuSite *lines, size_t capacity);

// The innermost call on this thread's stack that has such a line, or null.
const void *source_line_nearest_call(void);

#endif
