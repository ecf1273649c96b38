// Gradescope's results.json. Students read it, so it says nothing of a hidden trial but its
// failure.
#include "common/base/escape.h"
#include "formats.h"
#include "parts.h"
#include "words.h"

// The format is for one submission. In a file for several, each test's name starts with `whose`.
static void write_test(FILE *file, const char *whose, const Submission *submission,
                       const Part *part) {
    char name[1024];
    snprintf(name, sizeof name, "%s%s%s: %s", whose, *whose ? ": " : "", submission->task->title,
             part->name);
    fprintf(file,
            "\n  {\"name\": %s, \"name_format\": \"text\", \"score\": %g, \"max_score\": %g, "
            "\"status\": \"%s\", \"output\": %s, \"output_format\": \"text\", "
            "\"visibility\": \"visible\"}",
            JSON(name), part->points, part->most,
            part->kind != PENALTY && part->mark->counts ? "passed" : "failed",
            JSON(part_for_student(submission, part)));
}

void report_gradescope(FILE *file, const Marking *marking) {
    size_t tests = 0;
    double score = 0;
    fputs("{\"tests\": [", file);
    FOR_EACH (student, marking->students) {
        score += student_points(marking, student);
        for (size_t i = 0; i < marking->task_count; i++) {
            const Submission *submission = &student->submissions[i];
            const Parts parts =
                submission->mark.outcome == UNMARKED ? (Parts){0} : parts_of(submission);
            FOR_EACH (part, parts) {
                if (tests++) fputc(',', file);
                write_test(file, marking->students.count > 1 ? student->name : "", submission,
                           part);
            }
        }
    }
    char output[1600];
    snprintf(output, sizeof output, "Marked on the CPU emulator. %s %s", words_for_isolation(),
             words_for_nvcc());
    fprintf(file, "\n ], \"score\": %g, \"output_format\": \"text\", \"output\": %s}\n", score,
            JSON(output));
}
