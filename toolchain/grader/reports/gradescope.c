// Gradescope's results.json. Students read it, so it says nothing of a hidden trial but its
// failure.
#include "common/base/escape.h"
#include "formats.h"
#include "parts.h"
#include "words.h"

typedef struct Test {
    const char *name, *part, *output;
    bool passed;
    double points, most;
} Test;

// The format is for one submission. In a file for several, each test's name starts with whose it
// is.
static void write_test(FILE *file, const char *student, Test test, const char **separator) {
    char name[1024];
    snprintf(name, sizeof name, "%s%s%s: %s", student, *student ? ": " : "", test.name, test.part);
    fprintf(file, "%s\n  {\"name\": ", *separator);
    escape_write(file, AS_JSON, name);
    fprintf(file,
            ", \"name_format\": \"text\", \"score\": %g, \"max_score\": %g, \"status\": \"%s\", "
            "\"output\": ",
            test.points, test.most, test.passed ? "passed" : "failed");
    escape_write(file, AS_JSON, test.output);
    fputs(", \"output_format\": \"text\", \"visibility\": \"visible\"}", file);
    *separator = ",";
}

void report_gradescope(FILE *file, const Marking *marking) {
    const char *separator = "";
    double score = 0;
    fputs("{\"tests\": [", file);
    for (const Student *student = marking->students;
         student < marking->students + marking->student_count; student++) {
        const char *whose = marking->student_count > 1 ? student->name : "";
        score += student_points(marking, student);
        for (const Submission *submission = student->submissions;
             submission < student->submissions + marking->task_count; submission++) {
            const Parts parts =
                submission->mark.outcome == UNMARKED ? (Parts){0} : parts_of(submission);
            for (const Part *part = parts.items; part < parts.items + parts.count; part++)
                write_test(
                    file, whose,
                    (Test){submission->task->title, part->name, part_for_student(submission, part),
                           part->kind != PENALTY && part->mark->counts, part->points, part->most},
                    &separator);
        }
    }
    char output[1600];
    snprintf(output, sizeof output, "Marked on the CPU emulator. %s %s", words_for_isolation(),
             words_for_nvcc());
    fprintf(file, "\n ], \"score\": %g, \"output_format\": \"text\", \"output\": ", score);
    escape_write(file, AS_JSON, output);
    fputs("}\n", file);
}
