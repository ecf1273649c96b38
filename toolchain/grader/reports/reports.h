// The marks, for people and for other programs. docs/teaching.md describes each format.
#ifndef GRADER_REPORTS_H
#define GRADER_REPORTS_H

#include <stdio.h>

#include "../marking.h"

typedef void Report(FILE *file, const Marking *marking);
Report report_text, report_json, report_csv, report_junit, report_gradescope;

// Exits with a message if a file that the options name could not be written.
void reports_check_files(const Marking *marking);

// Each file is replaced whole or not at all. The second returns whether all were written.
void reports_update(const Marking *marking);
bool reports_finish(const Marking *marking);

#endif
