// Writes a student's name or output so that it stays text, and valid UTF-8, in each format.
#ifndef GRADER_ESCAPE_H
#define GRADER_ESCAPE_H

#include <stdio.h>

typedef enum Format { AS_LINE, AS_LINES, AS_JSON, AS_XML, AS_CSV } Format;

// JSON and CSV get their quotes. The first two are for a terminal.
void write_as(FILE *file, Format format, const char *text);

#endif
