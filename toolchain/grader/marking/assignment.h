// Reads an assignment's folder. docs/teaching.md describes its files.
#ifndef GRADER_ASSIGNMENT_H
#define GRADER_ASSIGNMENT_H

#include "task.h"

// Exits with the file and line of anything that is wrong.
Task *assignment_read(const char *folder);

#endif
