// RFC 4180, in UTF-8, with a row for each student. What is not marked yet is left empty.
#include "common/base/escape.h"
#include "formats.h"

// With one task, the columns need not name it.
static void add_heading(FILE *file, const Marking *marking, const Task *task, const char *name) {
    char heading[512];
    const bool is_named = marking->task_count > 1;
    snprintf(heading, sizeof heading, "%s%s%s", is_named ? task->name : "", is_named ? " " : "",
             name);
    fputc(',', file);
    escape_write(file, AS_CSV, heading);
}

static void add_points(FILE *file, bool is_known, double points) {
    fputc(',', file);
    if (is_known) fprintf(file, "%g", points);
}

static void write_student(FILE *file, const Marking *marking, const Student *student) {
    escape_write(file, AS_CSV, student->name);
    add_points(file, student_is_marked(marking, student), student_points(marking, student));
    add_points(file, true, marking_most_points(marking));
    for (size_t i = 0; i < marking->task_count; i++) {
        const Task *task = marking->tasks[i];
        const Mark *mark = &student->submissions[i].mark;
        fprintf(file, ",%s", outcome_name(mark->outcome));
        add_points(file, mark->outcome != UNMARKED, mark->outcome == PASSED ? task->points : 0);
        for (size_t j = 0; j < task->goal_count; j++)
            add_points(file, mark->outcome != UNMARKED,
                       mark->goals[j].is_met ? task->goals[j].points : 0);
        fputc(',', file);
        escape_write(file, AS_CSV, mark->reason);
    }
    fputs("\r\n", file);
}

void report_csv(FILE *file, const Marking *marking) {
    fputs("\"student\",\"points\",\"max_points\"", file);
    for (size_t i = 0; i < marking->task_count; i++) {
        const Task *task = marking->tasks[i];
        add_heading(file, marking, task, "status");
        add_heading(file, marking, task, "result");
        for (size_t j = 0; j < task->goal_count; j++) {
            char heading[256];
            snprintf(heading, sizeof heading, "goal %s", task->goals[j].name);
            add_heading(file, marking, task, heading);
        }
        add_heading(file, marking, task, "reason");
    }
    fputs("\r\n", file);
    for (size_t i = 0; i < marking->student_count; i++)
        write_student(file, marking, &marking->students[i]);
}
