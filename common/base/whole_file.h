// Writes a file whole or not at all: into a draft beside it, which takes its name at the end.
// A signal or an exit removes the draft. One file may be open at a time.
#ifndef LADDER_WHOLE_FILE_H
#define LADDER_WHOLE_FILE_H

#include <stdbool.h>
#include <stdio.h>

// Returns null, with errno set, on failure.
FILE *whole_file_open(const char *path);

// Keeps the file unless `error` is set. Returns the first error, as an errno value, or 0.
int whole_file_close(FILE *file, int error);

// The two in one. Returns as the second does.
int whole_file_save(const char *path, const void *bytes, size_t length);

// Why `path` could not be written now, or 0.
int whole_file_check(const char *path);

// Removes those that a crash left in a folder, where nobody else may be writing.
void whole_file_remove_drafts(const char *folder);

// Whether both exist, and are one file.
bool is_same_file(const char *path, const char *other);

#endif
