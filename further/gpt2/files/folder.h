// The files of a model's folder. Whatever is wrong with one ends the program, with status 2.
#ifndef GPT2_FOLDER_H
#define GPT2_FOLDER_H

#include <jansson.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

#include "common/base/console.h"

typedef struct Path {
    char text[PATH_MAX];
} Path;

Path path_in(const char *folder, const char *name);

// Says what is wrong with a file, and what to do about it.
_Noreturn void refuse_file(const Path *path, const char *format, ...) PRINTF_LIKE(2);

FILE *open_file(const Path *path);
json_t *read_json_object(const Path *path);

#endif
