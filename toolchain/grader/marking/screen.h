// Scans an answer's text before it is compiled, for forbidden names and for an untouched starter.
#ifndef GRADER_SCREEN_H
#define GRADER_SCREEN_H

#include <stdbool.h>

// "NAME:LINE: ..." if it reaches for the checker or the emulator's insides. Otherwise null.
const char *screen_objection(const char *name, const char *source);

// Whether it still has the starter's comments in place of a kernel and a launch.
bool screen_is_blank(const char *source);

// Whether it still has the starter's comment where a launch should be.
bool screen_lacks_launch(const char *source);

#endif
