// From an address in this program's code to "file.cu:line", by way of addr2line.
#ifndef EMU_SOURCE_LINE_H
#define EMU_SOURCE_LINE_H

#include <stdbool.h>
#include <stddef.h>

bool source_line_of(const void *code, char *place, size_t capacity);

#endif
