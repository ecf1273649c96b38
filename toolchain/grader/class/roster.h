// Reads the list of a class, and matches it with those who handed something in.
#ifndef GRADER_ROSTER_H
#define GRADER_ROSTER_H

#include "../marking/marking.h"

// Adds a student for each of its rows that has none. Exits with a message if it cannot be
// understood.
void roster_apply(Marking *marking, const char *path);

#endif
