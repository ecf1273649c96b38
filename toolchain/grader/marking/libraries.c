#include "libraries.h"

#include <string.h>

#include "outline.h"

static const struct {
    const char *name, *word;
    bool is_traced; // the work of the others is left out of a trace
} libraries[] = {{"thrust", "thrust", false},
                 {"cublas", "cublas*", false},
                 {"cub", "cub", true},
                 {"curand", "curand*", true}};

// The first line that uses it, or 0. A variable may well be called thrust.
static int line_of_use(const char *source, size_t library) {
    const char *name = libraries[library].name;
    const bool is_named_as_one = strstr(source, format("<%s", name)) ||
                                 strstr(source, format("\"%s", name)) ||
                                 strstr(source, format("%s::", name));
    return is_named_as_one || strchr(libraries[library].word, '*')
               ? line_of_word(source, libraries[library].word)
               : 0;
}

const char *library_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (strcasecmp(libraries[i].name, name) == 0) return libraries[i].name;
    return NULL;
}

const char *library_names(void) {
    const char *names = "";
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        names = format("%s %s", names, libraries[i].name);
    return names;
}

bool library_is_listed(const Task *task, const char *name) {
    return name && task->rules.libraries && is_one_of(name, task->rules.libraries);
}

const char *library_objection(const Task *task, const char *name, const char *source) {
    for (size_t i = 0; i < COUNT_OF(libraries) && task->rules.libraries; i++) {
        const int line = line_of_use(source, i);
        if (line && !library_is_listed(task, libraries[i].name))
            return format("%s:%d: this assignment does not allow %s. Write that part yourself",
                          name, line, libraries[i].name);
    }
    return NULL;
}

const char *library_untraced(const char *source) {
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (!libraries[i].is_traced && line_of_use(source, i)) return libraries[i].name;
    return NULL;
}
