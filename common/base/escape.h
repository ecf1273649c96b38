// Writes untrusted text, such as a file's name, so that it stays text, and valid UTF-8, in each
// format.
#ifndef LADDER_ESCAPE_H
#define LADDER_ESCAPE_H

#include <stdio.h>

typedef enum Format { AS_LINE, AS_LINES, AS_JSON, AS_XML, AS_HTML, AS_CSV, AS_EXACT_JSON } Format;

// JSON and CSV get their quotes. The first two are for a terminal. Only AS_EXACT_JSON keeps
// control characters, as escapes.
void escape_write(FILE *file, Format format, const char *text);

// The same, as an argument for printf. A statement may have up to 16 of them.
const char *escaped(Format format, const char *text);
#define JSON(text) escaped(AS_JSON, text)
#define HTML(text) escaped(AS_HTML, text)
#define CSV(text) escaped(AS_CSV, text)
#define JSON_BOOL(value) ((value) ? "true" : "false")

#endif
