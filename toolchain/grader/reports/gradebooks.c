// The files that Canvas and Moodle import. An empty cell would wipe out a mark, so a student who
// is not marked yet has no row.
#include "common/base/escape.h"
#include "formats.h"
#include "parts.h"

// Out of what the gradebook expects, if the roster says.
static double grade_of(const Marking *marking, const Student *student) {
    const double points = student_points(marking, student), most = marking_most_points(marking);
    return student->gradebook_points > 0 && most > 0 ? points / most * student->gradebook_points
                                                     : points;
}

static void add_cell(FILE *file, const char *text) {
    escape_write(file, AS_CSV, text);
    fputc(',', file);
}

// Canvas matches by ID, or else by name. It needs the columns up to Section, though they may be
// empty.
void report_canvas(FILE *file, const Marking *marking) {
    fputs("Student,ID,SIS User ID,SIS Login ID,Section,", file);
    escape_write(file, AS_CSV,
                 marking->gradebook_column
                     ?: marking->task_count == 1 ? marking->tasks[0]->title
                                                 : "CUDA exercises");
    double most = marking_most_points(marking);
    for (size_t i = 0; i < marking->student_count; i++)
        most = marking->students[i].gradebook_points ?: most;
    fprintf(file, "\r\n    Points Possible,,,,,%.2f\r\n", most);
    for (const Student *student = marking->students;
         student < marking->students + marking->student_count; student++) {
        if (!student_is_marked(marking, student)) continue;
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
        if (!student_is_marked(marking, student)) continue;
        char identifier[128];
        snprintf(identifier, sizeof identifier, "Participant %s", student->id);
        add_cell(file, identifier);
        add_cell(file, student->name);
        fprintf(file, "%.2f,", grade_of(marking, student));
        if (student->last_graded && *student->last_graded && *student->last_graded != '-')
            add_cell(file, student->last_graded);
        else
            fputs("-,", file);
        write_comment(file, marking, student);
        fputs("\r\n", file);
    }
}
