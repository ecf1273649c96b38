// Turns source as editors and web pages save it into text that both compilers accept.
#ifndef SUPPORT_NORMALISE_H
#define SUPPORT_NORMALISE_H

#include "text.h"

typedef struct Normalised {
    Text text;           // with the same lines as the original
    const char *refusal; // why the file is no source code; if set, there is no text
    const char *note;    // what was changed, if the user should know
    const char *suspect; // a character that probably stops the build, and what to type instead
} Normalised;

Normalised normalise(const char *path, Text original);

#endif
