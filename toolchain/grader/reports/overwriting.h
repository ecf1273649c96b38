// Keeps a report from taking the place of a file that is still needed.
#ifndef GRADER_OVERWRITING_H
#define GRADER_OVERWRITING_H

#include "formats.h"

// Exits with a message if `path` is one of the marking's inputs, or if it holds a class's marks
// and only one student is being marked.
void refuse_to_overwrite(const char *path, Report *report, const Marking *marking);

#endif
