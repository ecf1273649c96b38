// Keeps a process that is not in bubblewrap from reading some files, with the kernel's Landlock.
#ifndef GRADER_HIDING_H
#define GRADER_HIDING_H

#include "toolchain/support/text.h"

bool hiding_is_possible(void);

// From now on, this process and its children can read nothing in `secrets`, except what is in
// `exceptions`. All are full paths. Returns false if that failed.
bool hiding_start(const List *secrets, const List *exceptions);

#endif
