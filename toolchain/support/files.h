// Files and folders, by their names. A failure to write ends the program.
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include <stdint.h>

#include "text.h"

void require_readable(const char *path); // or exit with the reason
bool is_folder(const char *path);
bool is_file(const char *path);

// Whether the name ends in one of these, which have spaces between them, in any letter case.
bool has_ending(const char *name, const char *endings);

// Whether the name is `wanted`, as people, browsers and course sites change it: saxpy.cu may
// become SAXPY.CU, "saxpy (1).cu", saxpy-1.cu, "saxpy - Copy.cu" or saxpy.cu.txt.
bool is_copy_of(const char *name, const char *wanted);

// Such as .git, or what a Mac adds to an archive. It looks at each part of a path.
bool is_hidden(const char *path);

// Each makes the folders above it too. The first sets errno if it cannot.
bool make_folders(const char *path);
const char *make_folder(const char *path);

void copy_file(const char *from, const char *to);
void link_file(const char *target, const char *link);

// Whoever reads the file meanwhile gets the old one, and so does anyone after a failure.
void save_whole(const char *path, const void *bytes, size_t length);

// Mixes in when the file was last changed.
uint64_t hash_age(uint64_t hash, const char *path);

// The names in a folder, in the order of their bytes. The first leaves out the hidden ones.
List files_in(const char *folder);
List all_files_in(const char *folder);

// Adds the path, from `top`, of each file at or below top/path that is not hidden.
void list_add_tree(List *paths, const char *top, const char *path);

#endif
