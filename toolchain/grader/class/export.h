// Sorts the files of a folder or an archive, as a course's site exports it, into students.
#ifndef GRADER_EXPORT_H
#define GRADER_EXPORT_H

#include "../marking/marking.h"

// Fills in the students, without their submissions, and the strays.
void export_read(Marking *marking, const char *path);

Student *class_add_student(Marking *marking, const char *name, const char *id, const char *place);

#endif
