// JUnit's XML, as Jenkins and GitLab read it: a suite for each student, and a case for each task.
// A missed goal is no failure, so the goals are in the case's output.
#include "common/base/escape.h"
#include "formats.h"
#include "words.h"

#define XML(text) escaped(AS_XML, text)

static void add_totals(FILE *file, const Marking *marking) {
    const size_t tests = marking->students.count * marking->task_count,
                 unmarked = marking_count(marking, UNMARKED);
    fprintf(file, " tests=\"%zu\" failures=\"%zu\" errors=\"0\"", tests,
            tests - unmarked - marking_count(marking, PASSED));
}

static void write_case(FILE *file, const Student *student, const Submission *submission) {
    const Task *task = submission->task;
    const Mark *mark = &submission->mark;
    fprintf(file, "    <testcase classname=\"%s\" name=\"%s\" time=\"0\">\n", XML(student->name),
            XML(task->name));
    if (mark->outcome == UNMARKED) {
        fputs("      <skipped/>\n", file);
    } else if (mark->outcome != PASSED) {
        fprintf(file, "      <failure type=\"%s\" message=\"%s\">%s\n%s</failure>\n",
                outcome_name(mark->outcome), XML(mark->reason), XML(mark->details),
                XML(words_for_command(student, submission)));
    } else if (task->goal_count) {
        fputs("      <system-out>", file);
        for (size_t i = 0; i < task->goal_count; i++)
            fprintf(file, "goal %s: %s\n%s", XML(task->goals[i].name),
                    mark->goals[i].counts ? "met" : "missed", XML(mark->goals[i].feedback));
        fputs("</system-out>\n", file);
    }
    fputs("    </testcase>\n", file);
}

static void write_suite(FILE *file, const Marking *one) {
    const Student *student = one->students.items;
    fprintf(file, "  <testsuite name=\"%s\"", XML(student->name));
    add_totals(file, one);
    fprintf(file, " skipped=\"%zu\" time=\"0\">\n    <properties>\n", marking_count(one, UNMARKED));
    fprintf(file, "      <property name=\"points\" value=\"%g\"/>\n", student_points(one, student));
    fprintf(file, "      <property name=\"max_points\" value=\"%g\"/>\n", marking_most_points(one));
    fprintf(file, "      <property name=\"isolation\" value=\"%s\"/>\n",
            XML(words_for_isolation()));
    fputs("    </properties>\n", file);
    for (size_t i = 0; i < one->task_count; i++)
        write_case(file, student, &student->submissions[i]);
    fputs("  </testsuite>\n", file);
}

void report_junit(FILE *file, const Marking *marking) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", file);
    add_totals(file, marking);
    fputs(">\n", file);
    for (size_t i = 0; i < marking->students.count; i++) {
        const Marking one = marking_of_one(marking, i);
        write_suite(file, &one);
    }
    fputs("</testsuites>\n", file);
}
