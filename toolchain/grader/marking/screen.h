// Scans an answer's text before it is compiled, so that it cannot reach the checker or other files.
#ifndef GRADER_SCREEN_H
#define GRADER_SCREEN_H

#include "task.h"

// "NAME:LINE: ..." if it reaches for a file that is not its own. Otherwise null.
const char *screen_objection(const char *name, const char *source);

// Adds a suffix to each name that starts as the checker's and the emulator's do. An answer may then
// have such names of its own, but cannot use ours. The second takes the suffix out of a message.
const char *screen_rename(const Task *task, const char *source);
const char *screen_restore(const char *message);

// Whether it still has the starter's comments in place of a kernel and a launch.
bool screen_is_blank(const char *source);

// Whether it still has the starter's comment where a launch should be.
bool screen_lacks_launch(const char *source);

#endif
