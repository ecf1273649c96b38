// Marks every answer of every student, and keeps each mark as soon as it is known.
#ifndef GRADER_MARKING_H
#define GRADER_MARKING_H

#include "submission.h"

// What the roster says of one student's place in the gradebook. Without one, all are null or 0.
typedef struct Gradebook {
    const char *mark, *last_graded; // as they are written there
    double full_marks;
} Gradebook;

typedef struct Student {
    const char *name, *place; // the second is the one folder or file that has their work, or empty
    Submission *submissions;  // one for each task. A team shares them

    // These are for a class.
    const char *id;    // in the export or the roster; empty if neither has one
    const char *label; // a name that no other student has, and that a file may have
    Bundle files;
    bool is_late, is_off_roster;
    Gradebook gradebook;
} Student;

typedef struct Marking {
    Task **tasks;
    size_t task_count;
    ARRAY_OF(Student) students;
    void (*progressed)(const struct Marking *marking); // may be null
    List strays;                                       // files in the export that are no student's
    const char *gradebook_column;                      // its heading, if the roster has one
    bool is_of_teams;                                  // as Moodle's worksheet shows
} Marking;

// A mark stays UNMARKED if a signal comes first, or if the machine fails it.
void marking_run(Marking *marking);

// The same, for one student alone.
Marking marking_of_one(const Marking *marking, size_t student);

const char *marking_title(const Marking *marking);
size_t marking_count(const Marking *marking, Outcome outcome);
double student_points(const Marking *marking, const Student *student);
double marking_most_points(const Marking *marking);
bool student_is_marked(const Marking *marking, const Student *student);

// The instructor has excused them, or has given a mark for work that is not here.
bool student_keeps_mark(const Marking *marking, const Student *student);

static inline bool is_unknown_team(const Marking *marking, const Student *student) {
    return marking->is_of_teams && student->is_off_roster;
}

#endif
