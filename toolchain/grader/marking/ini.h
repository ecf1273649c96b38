// Reads a file of [sections] and lines of `key = value`, as people save it.
#ifndef GRADER_INI_H
#define GRADER_INI_H

#include "toolchain/support/text.h"

typedef struct IniLine {
    const char *place;       // "FILE:LINE"
    const char *section;     // the name in brackets, if this line starts one; otherwise null
    const char *key, *value; // the first is in lower case
} IniLine;

// The last has no place. Exits with a message if the file cannot be read.
const IniLine *ini_read(const char *path);

#define REFUSE(line, ...) fail(EXIT_USAGE, "%s: %s", (line)->place, format(__VA_ARGS__))

char *trimmed(const char *start, size_t length);

#endif
