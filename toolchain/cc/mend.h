// Turns source as editors and web pages save it into text that both compilers accept.
#ifndef CC_MEND_H
#define CC_MEND_H

#include "text.h"

typedef struct Mended {
    Text text;           // with the same lines as the original
    const char *refusal; // why the file is no source code; if set, there is no text
    const char *note;    // what was mended, if the user should know
    const char *suspect; // a character that probably stops the build, and what to type instead
} Mended;

Mended mend(const char *path, Text original);

#endif
