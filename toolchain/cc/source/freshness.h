// Records what a program was built from, so that it is built again only when that changes.
#ifndef CC_FRESHNESS_H
#define CC_FRESHNESS_H

#include "program.h"

// A digest of the sources' text, the arguments, the compilers and our libraries. It is taken before
// the survey, so that a program which is up to date is never preprocessed.
const char *freshness_digest(const Program *program, char **arguments);

// A stamp holds that digest, the time of each other file that was read, and the build's warnings.
const char *freshness_stamp(const Program *program, const char *digest, size_t files_digested);

// The stamp's warnings if nothing has changed since it was made, or else null.
const char *freshness_check(const char *stamp, const char *digest);

// Hexadecimal digits that tell a staged source from any other that may be linked with it.
const char *freshness_identity(const Program *program, const char *source);

// A rule for make, of the files that were read.
const char *freshness_rule(const Program *program, const char *target);

#endif
