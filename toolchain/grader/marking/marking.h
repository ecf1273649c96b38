// Marks every answer of every student, and keeps each mark as soon as it is known.
#ifndef GRADER_MARKING_H
#define GRADER_MARKING_H

#include "submission.h"

typedef struct Student {
    const char *name, *place;
    Submission *submissions; // one for each task
} Student;

typedef struct Marking {
    Task **tasks;
    Student *students;
    size_t task_count, student_count;
    void (*progressed)(const struct Marking *marking); // may be null
} Marking;

// A mark stays UNMARKED if a signal comes first, or if the machine fails it.
void marking_run(Marking *marking);

size_t marking_count(const Marking *marking, Outcome outcome);
double student_points(const Marking *marking, const Student *student);
double marking_most_points(const Marking *marking);
bool student_is_marked(const Marking *marking, const Student *student);

#endif
