// The files that Canvas and Moodle import.
#include "common/base/escape.h"
#include "formats.h"
#include "parts.h"

// Out of what the gradebook expects, if the roster says.
static double grade_of(const Marking *marking, const Student *student) {
    const double points = student_points(marking, student), most = marking_most_points(marking);
    return student->gradebook.full_marks > 0 && most > 0
               ? points / most * student->gradebook.full_marks
               : points;
}

// An empty cell would wipe out a mark, so whoever is to keep theirs has no row.
static bool has_row(const Marking *marking, const Student *student) {
    return student_is_marked(marking, student) && !student_keeps_mark(marking, student) &&
           !is_unknown_team(marking, student);
}

// Canvas matches by ID, or else by name. It needs the columns up to Section, though they may be
// empty.
void report_canvas(FILE *file, const Marking *marking) {
    fprintf(file, "Student,ID,SIS User ID,SIS Login ID,Section,%s",
            CSV(marking->gradebook_column ?: marking_title(marking)));
    double most = marking_most_points(marking);
    FOR_EACH (student, marking->students)
        most = student->gradebook.full_marks ?: most;
    fprintf(file, "\r\n    Points Possible,,,,,%.2f\r\n", most);
    FOR_EACH (student, marking->students)
        if (has_row(marking, student))
            fprintf(file, "%s,%s,,,,%.2f\r\n", CSV(student->name), CSV(student->id),
                    grade_of(marking, student));
}

static void write_comment(FILE *file, const Marking *marking, const Student *student) {
    char comment[4096] = "";
    FILE *words = fmemopen(comment, sizeof comment - 1, "w");
    for (size_t i = 0; words && i < marking->task_count; i++) {
        const Parts parts = parts_of(&student->submissions[i]);
        fprintf(words, "%s%s.", i ? " " : "", marking->tasks[i]->title);
        FOR_EACH (part, parts)
            fprintf(words, " %s: %s, %g.", part->name, part_outcome(part), part->points);
    }
    if (words) fclose(words);
    escape_write(file, AS_CSV, comment);
}

// Moodle's offline grading worksheet. It needs the first, the third and the fourth column.
void report_moodle(FILE *file, const Marking *marking) {
    fputs("Identifier,Full name,Grade,Last modified (grade),Feedback comments\r\n", file);
    FOR_EACH (student, marking->students) {
        if (!has_row(marking, student)) continue;
        const char *last_graded = student->gradebook.last_graded;
        char identifier[128];
        snprintf(identifier, sizeof identifier, "Participant %s", student->id);
        const bool was_graded = last_graded && *last_graded && *last_graded != '-';
        fprintf(file, "%s,%s,%.2f,%s,", CSV(identifier), CSV(student->name),
                grade_of(marking, student), was_graded ? CSV(last_graded) : "-");
        write_comment(file, marking, student);
        fputs("\r\n", file);
    }
}
