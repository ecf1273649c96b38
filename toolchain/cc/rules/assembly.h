// Reads unoptimised assembly for the symbols that each function uses, and the line of each use.
// The compiler has resolved every overload and template there, which tokens alone cannot do.
#ifndef CC_ASSEMBLY_H
#define CC_ASSEMBLY_H

#include "toolchain/support/text.h"

typedef struct Line {
    const char *file; // its base name, followed by a quotation mark, as a token's file ends
    int number;
} Line;

typedef struct Use {
    const char *symbol; // null where the code only moves on to another line
    Line line;
    bool is_call;
} Use;

typedef struct Routine {
    const char *symbol;
    Line start;
    ARRAY_OF(Use) uses;
} Routine;

// In the order of their symbols.
typedef ARRAY_OF(Routine) Assembly;

Assembly assembly_read(const char *text);

// Null if another source or a library must define it.
const Routine *assembly_find(const Assembly *assembly, const char *symbol);

#endif
