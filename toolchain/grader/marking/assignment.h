// Reads an assignment's folder. docs/teaching.md describes its files.
#ifndef GRADER_ASSIGNMENT_H
#define GRADER_ASSIGNMENT_H

#include "task.h"

// Exits with the file and line of anything that is wrong.
Task *assignment_read(const char *folder);

// Such as "atomics <= 2 * n". `place` starts the message if it is not accepted.
Need need_read(const char *place, const char *text);

#endif
