// The few things that the grader does with whole files. A failure to write ends the program.
#ifndef GRADER_FILES_H
#define GRADER_FILES_H

#include "toolchain/support/text.h"

const char *make_folder(const char *path);
void copy_file(const char *from, const char *to);
void link_file(const char *target, const char *link);

// The names in a folder, in the order of their bytes, without the hidden ones.
List files_in(const char *folder);

#endif
