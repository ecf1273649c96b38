// Keeps the user's macros, such as -DN=64, from colliding with the emulator's headers.
#ifndef CC_SHIELD_H
#define CC_SHIELD_H

#include "stage.h"

// Returns the folder to include those headers from. If a macro has a name that they use, that is a
// folder of wrappers, each of which puts the macro aside while its header is read.
const char *shielded_headers(const Stage *stage, const char *headers);

#endif
