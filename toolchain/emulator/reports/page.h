// What the profile's page and the drawing's have in common: their frame, and their style.
#ifndef EMU_PAGE_H
#define EMU_PAGE_H

#include <stdio.h>

#include "common/base/escape.h"
#include "support/base.h"

// CMake builds in the style sheets, the scripts and the cards. Each is null if there is no such
// file.
const char *embedded_file(const char *name);
const char *embedded_name(size_t number);

// `own_style` may be null. The styles touch only the page's own elements, so it can be in a
// notebook.
void page_begin(FILE *page, const char *title, const char *own_style);

FILE *open_memory(char **text, size_t *length);

// The lines of a file that a kernel was built from. None if it cannot be read.
typedef ARRAY_OF(char *) Source;
Source source_read(const char *name, const EmuKernel *kernel);
const char *source_line(const Source *source, int number);
void source_free(Source *source);

#endif
