// What a program was built from, so that it is built again only when that changes.
#ifndef CC_FRESHNESS_H
#define CC_FRESHNESS_H

#include "compile.h"

// A digest of the sources' text, the arguments, the compilers and our libraries.
const char *freshness_stamp(const Program *program, char **arguments);

void freshness_write_depfile(const Program *program);

#endif
