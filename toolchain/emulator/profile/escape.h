// Writes source and names so that they stay text.
#ifndef EMU_ESCAPE_H
#define EMU_ESCAPE_H

#include <stdio.h>

typedef enum Escaping { FOR_JSON, FOR_HTML } Escaping;

// A byte that is not UTF-8 becomes U+FFFD.
void write_escaped(FILE *file, const char *text, Escaping escaping);

#endif
