// Records what a program was built from, so that it is built again only when that changes.
#ifndef CC_FRESHNESS_H
#define CC_FRESHNESS_H

#include "program.h"

// A digest of the sources' text, the arguments, the compilers and our libraries.
const char *freshness_stamp(const Program *program, char **arguments);

// Hexadecimal digits that tell a staged source from any other that may be linked with it.
const char *freshness_identity(const Program *program, const char *source);

// A rule for make, of the files that were read.
const char *freshness_rule(const Program *program, const char *target);

#endif
