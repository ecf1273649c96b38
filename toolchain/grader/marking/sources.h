// Gathers an answer's files: the one that was chosen, what it includes, and what defines its
// functions. They are all built in one folder, so each #include of one is rewritten to name it
// there.
#ifndef GRADER_SOURCES_H
#define GRADER_SOURCES_H

#include "../files/bundle.h"
#include "task.h"

typedef struct Source {
    const char *name, *text;
    const HandedFile *from;
    bool is_included; // or else it is compiled
} Source;

// The first is the answer itself.
typedef ARRAY_OF(Source) Sources;

// Marks the files that it takes as used.
Sources sources_gather(const Task *task, Bundle *bundle, HandedFile *answer);

// Whether a file, as the compiler names it, is one of these.
bool sources_have(const Sources *sources, const char *path);

bool is_starter(const Task *task, const char *text);

// Whether it defines a function that the trial calls.
bool defines_the_function(const Task *task, const char *text);

#endif
