// JUnit's XML, as Jenkins and GitLab read it: a suite for each student, and a case for each task.
// A missed goal is no failure, so the goals are in the case's output.
#include "common/base/escape.h"
#include "formats.h"
#include "words.h"

static void add(FILE *file, const char *before, const char *text, const char *after) {
    fputs(before, file);
    escape_write(file, AS_XML, text);
    fputs(after, file);
}

static void add_totals(FILE *file, const Marking *marking) {
    const size_t tests = marking->student_count * marking->task_count,
                 unmarked = marking_count(marking, UNMARKED);
    fprintf(file, " tests=\"%zu\" failures=\"%zu\" errors=\"0\"", tests,
            tests - unmarked - marking_count(marking, PASSED));
}

static void write_case(FILE *file, const Student *student, const Submission *submission) {
    const Task *task = submission->task;
    const Mark *mark = &submission->mark;
    add(file, "    <testcase classname=\"", student->name, "\"");
    add(file, " name=\"", task->name, "\" time=\"0\">\n");
    if (mark->outcome == UNMARKED) {
        fputs("      <skipped/>\n", file);
    } else if (mark->outcome != PASSED) {
        add(file, "      <failure type=\"", outcome_name(mark->outcome), "\"");
        add(file, " message=\"", mark->reason, "\">");
        add(file, "", mark->details, "\n");
        add(file, "", words_for_command(student, submission), "</failure>\n");
    } else if (task->goal_count) {
        fputs("      <system-out>", file);
        for (size_t i = 0; i < task->goal_count; i++) {
            add(file, "goal ", task->goals[i].name,
                mark->goals[i].counts ? ": met\n" : ": missed\n");
            add(file, "", mark->goals[i].feedback, "");
        }
        fputs("</system-out>\n", file);
    }
    fputs("    </testcase>\n", file);
}

static void write_suite(FILE *file, const Marking *one) {
    const Student *student = one->students;
    add(file, "  <testsuite name=\"", student->name, "\"");
    add_totals(file, one);
    fprintf(file, " skipped=\"%zu\" time=\"0\">\n    <properties>\n", marking_count(one, UNMARKED));
    fprintf(file, "      <property name=\"points\" value=\"%g\"/>\n", student_points(one, student));
    fprintf(file, "      <property name=\"max_points\" value=\"%g\"/>\n", marking_most_points(one));
    add(file, "      <property name=\"isolation\" value=\"", words_for_isolation(), "\"/>\n");
    fputs("    </properties>\n", file);
    for (size_t i = 0; i < one->task_count; i++)
        write_case(file, student, &student->submissions[i]);
    fputs("  </testsuite>\n", file);
}

void report_junit(FILE *file, const Marking *marking) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", file);
    add_totals(file, marking);
    fputs(">\n", file);
    for (size_t i = 0; i < marking->student_count; i++) {
        const Marking one = marking_of_one(marking, i);
        write_suite(file, &one);
    }
    fputs("</testsuites>\n", file);
}
