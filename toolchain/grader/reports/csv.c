// RFC 4180, in UTF-8, with a row for each student. What is not marked yet is left empty.
#include "common/base/escape.h"
#include "formats.h"
#include "words.h"

// With one task, the columns need not name it.
static void add_heading(FILE *file, const Marking *marking, const Task *task, const char *kind,
                        const char *name) {
    char heading[512];
    const bool is_named = marking->task_count > 1;
    snprintf(heading, sizeof heading, "%s%s%s%s%s", is_named ? task->name : "", is_named ? " " : "",
             kind, *name ? " " : "", name);
    fprintf(file, ",%s", CSV(heading));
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
        add_points(file, mark->outcome != UNMARKED, mark_result_points(task, mark));
        for (size_t j = 0; j < task->goal_count; j++)
            add_points(file, mark->outcome != UNMARKED,
                       mark->goals[j].counts ? task->goals[j].points : 0);
        fprintf(file, ",%s", CSV(mark->reason));
        for (size_t j = 0; j < task->group_count && task->group_count > 1; j++)
            add_points(file, mark->outcome != UNMARKED,
                       mark->groups[j].counts ? task->groups[j].points : 0);
        for (size_t j = 0; j < task->rules.penalty_count; j++)
            add_points(file, mark->outcome != UNMARKED,
                       mark->penalties[j].counts ? 0 - task->rules.penalties[j].points : 0);
    }
    fprintf(file, ",%s,%s,%s\r\n", CSV(student->id), student->is_late ? "yes" : "no",
            CSV(words_for_unused(student)));
}

void report_csv(FILE *file, const Marking *marking) {
    fputs("\"student\",\"points\",\"max_points\"", file);
    for (size_t i = 0; i < marking->task_count; i++) {
        const Task *task = marking->tasks[i];
        add_heading(file, marking, task, "status", "");
        add_heading(file, marking, task, "result", "");
        for (size_t j = 0; j < task->goal_count; j++)
            add_heading(file, marking, task, "goal", task->goals[j].name);
        add_heading(file, marking, task, "reason", "");
        for (size_t j = 0; j < task->group_count && task->group_count > 1; j++)
            add_heading(file, marking, task, "group", task->groups[j].name);
        for (size_t j = 0; j < task->rules.penalty_count; j++)
            add_heading(file, marking, task, "finding", task->rules.penalties[j].finding);
    }
    fputs(",\"id\",\"late\",\"unused\"\r\n", file);
    FOR_EACH (student, marking->students)
        write_student(file, marking, student);
}
