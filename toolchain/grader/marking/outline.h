// What a source includes, declares and defines, from its tokens alone.
#ifndef GRADER_OUTLINE_H
#define GRADER_OUTLINE_H

#include "toolchain/support/lexer.h"
#include "toolchain/support/text.h"

// The names of functions.
typedef struct Outline {
    List declared, defined;
} Outline;

Outline outline_of(const char *source);

// A line that starts with #.
typedef struct Directive {
    const char *name;        // such as "include". Null if there are no more
    const char *path;        // what stands next in quotes or angle brackets, or null
    const char *start, *end; // of what follows the name, with those marks if it has them
} Directive;

// The first after `at`, which is the start of the source or the end of another directive.
Directive next_directive(const char *at, const char *source);

int line_at(const char *source, const char *at);

// The first line that has this word in its code, or 0. A * at the end stands for any letters.
int line_of_word(const char *source, const char *word);

// Whether they differ only in spaces and comments.
bool is_same_code(const char *a, const char *b);

#endif
