// Writes the report files that the options name.
#ifndef GRADER_REPORTS_H
#define GRADER_REPORTS_H

#include "formats.h"

// Exits with a message if a file that the options name could not be written.
void reports_check_files(const Marking *marking);

// Each file is replaced whole or not at all. The second returns whether all were written.
void reports_update(const Marking *marking);
bool reports_finish(const Marking *marking);

#endif
