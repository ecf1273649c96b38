// Keeps the user's macros, such as -DN=64, from colliding with the emulator's headers.
#ifndef CC_SHIELD_H
#define CC_SHIELD_H

#include "program.h"

// Returns the folder to include those headers from. If a macro has a name that they use, that is a
// folder of wrappers, each of which puts the macro aside while its header is read.
const char *shielded_headers(const Program *program, const char *headers, const char *for_object);

// Whether it has its own uint64_t or the like, with which <stdint.h> may disagree.
bool declares_integer_types(const Program *program);

#endif
