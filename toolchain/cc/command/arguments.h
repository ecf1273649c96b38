// Reads options and their values, as nvcc spells them.
#ifndef CC_ARGUMENTS_H
#define CC_ARGUMENTS_H

#include "toolchain/support/text.h"

typedef struct Parser {
    char **rest;
    const char *argument, *value;
    bool splits_commas, passes_unknown;
} Parser;

// Matches `NAME VALUE` and `NAME=VALUE` for any of these names, or `-IVALUE` where that is usual.
bool takes(Parser *parser, const char *names);

// As for nvcc, a comma parts two values, unless it is quoted, bracketed or after a backslash.
void add_values(List *list, const char *prefix, const Parser *parser);

// A folder may have a comma in its own name.
void add_paths(List *list, const char *prefix, const Parser *parser);

// To a compiler, a leading @ means "read options from this file", and a leading - an option.
const char *as_path(const char *path);

// Puts the words of each --options-file in its place. They are quoted as for a shell.
char **with_options_files_read(char **arguments);

#endif
