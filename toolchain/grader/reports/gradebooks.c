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

static void add_cell(FILE *file, const char *text) {
    escape_write(file, AS_CSV, text);
    fputc(',', file);
}

// Canvas matches by ID, or else by name. It needs the columns up to Section, though they may be
// empty.
void report_canvas(FILE *file, const Marking *marking) {
    fputs("Student,ID,SIS User ID,SIS Login ID,Section,", file);
    escape_write(file, AS_CSV, marking->gradebook_column ?: marking_title(marking));
    double most = marking_most_points(marking);
    for (size_t i = 0; i < marking->student_count; i++)
        most = marking->students[i].gradebook.full_marks ?: most;
    fprintf(file, "\r\n    Points Possible,,,,,%.2f\r\n", most);
    for (const Student *student = marking->students;
         student < marking->students + marking->student_count; student++) {
        if (!has_row(marking, student)) continue;
        add_cell(file, student->name);
        add_cell(file, student->id);
        fprintf(file, ",,,%.2f\r\n", grade_of(marking, student));
    }
}

static void write_comment(FILE *file, const Marking *marking, const Student *student) {
    char comment[4096] = "";
    FILE *words = fmemopen(comment, sizeof comment - 1, "w");
    for (size_t i = 0; words && i < marking->task_count; i++) {
        const Parts parts = parts_of(&student->submissions[i]);
        fprintf(words, "%s%s.", i ? " " : "", marking->tasks[i]->title);
        for (const Part *part = parts.items; part < parts.items + parts.count; part++)
            fprintf(words, " %s: %s, %g.", part->name, part_outcome(part), part->points);
    }
    if (words) fclose(words);
    escape_write(file, AS_CSV, comment);
}

// Moodle's offline grading worksheet. It needs the first, the third and the fourth column.
void report_moodle(FILE *file, const Marking *marking) {
    fputs("Identifier,Full name,Grade,Last modified (grade),Feedback comments\r\n", file);
    for (const Student *student = marking->students;
         student < marking->students + marking->student_count; student++) {
        if (!has_row(marking, student)) continue;
        const char *last_graded = student->gradebook.last_graded;
        char identifier[128];
        snprintf(identifier, sizeof identifier, "Participant %s", student->id);
        add_cell(file, identifier);
        add_cell(file, student->name);
        fprintf(file, "%.2f,", grade_of(marking, student));
        if (last_graded && *last_graded && *last_graded != '-')
            add_cell(file, last_graded);
        else
            fputs("-,", file);
        write_comment(file, marking, student);
        fputs("\r\n", file);
    }
}
