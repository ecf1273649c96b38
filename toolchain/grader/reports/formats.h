// Each writes the marks in one format. docs/teaching.md describes them.
#ifndef GRADER_FORMATS_H
#define GRADER_FORMATS_H

#include <stdio.h>

#include "../marking/marking.h"

typedef void Report(FILE *file, const Marking *marking);
Report report_text, report_brief, report_json, report_csv, report_junit, report_gradescope;
Report report_canvas, report_moodle, report_feedback;

#endif
