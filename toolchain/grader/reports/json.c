// Each result has a line to itself, so that grep and sed can read it too.
#include <inttypes.h>

#include "../marking/isolation.h"
#include "../marking/options.h"
#include "../marking/program.h"
#include "common/base/escape.h"
#include "formats.h"
#include "words.h"

static void add_string(FILE *file, const char *before, const char *text) {
    fputs(before, file);
    escape_write(file, AS_JSON, text);
}

static void write_goals(FILE *file, const Submission *submission) {
    fputs(", \"goals\": [", file);
    for (size_t i = 0; i < submission->task->goal_count; i++) {
        const Goal *goal = &submission->task->goals[i];
        const bool is_met = submission->mark.goals[i].is_met;
        add_string(file, i ? ", {\"name\": " : "{\"name\": ", goal->name);
        fprintf(file, ", \"met\": %s, \"points\": %g, \"max_points\": %g",
                is_met ? "true" : "false", is_met ? goal->points : 0, goal->points);
        add_string(file, ", \"feedback\": ", words_for_goal(submission, i));
        fputc('}', file);
    }
    fputc(']', file);
}

static void write_result(FILE *file, const Student *student, const Submission *submission) {
    const Mark *mark = &submission->mark;
    add_string(file, "\n  {\"example\": ", submission->task->name);
    fprintf(file, ", \"status\": \"%s\", \"attempted\": %s",
            mark->outcome == PASSED     ? "passed"
            : mark->outcome == UNMARKED ? "unmarked"
                                        : "failed",
            mark->outcome == UNTOUCHED || mark->outcome == MISSING ? "false" : "true");
    add_string(file, ", \"reason\": ", mark->reason);
    add_string(file, ", \"options\": ", mark->trial_text);
    add_string(file, ", \"command\": ", words_for_command(student, submission));
    add_string(file, ", \"outcome\": ", outcome_name(mark->outcome));
    add_string(file, ", \"file\": ", submission->path ? submission->path : "");
    fprintf(file, ", \"points\": %g, \"max_points\": %g", mark_points(submission->task, mark),
            task_points(submission->task));
    write_goals(file, submission);
    fputc('}', file);
}

static void write_results(FILE *file, const Marking *marking, const Student *student) {
    size_t passed = 0;
    fputs("\"results\": [", file);
    for (size_t i = 0; i < marking->task_count; i++) {
        if (i) fputc(',', file);
        write_result(file, student, &student->submissions[i]);
        passed += student->submissions[i].mark.outcome == PASSED;
    }
    fprintf(file, "\n ], \"passed\": %zu, \"total\": %zu, \"points\": %g, \"max_points\": %g}",
            passed, marking->task_count, student_points(marking, student),
            marking_most_points(marking));
}

void report_json(FILE *file, const Marking *marking) {
    fprintf(file,
            "{\"seed\": %" PRIu64 ", \"device\": {\"kind\": \"cpu\", \"name\": \"CPU emulator with "
            "the sanitizer\"}, \"isolated\": %s, \"nvcc\": %s, ",
            options.seed, isolation_lack ? "false" : "true", nvcc_lack ? "false" : "true");
    if (options.class) {
        fputs("\"students\": [", file);
        for (size_t i = 0; i < marking->student_count; i++) {
            add_string(file,
                       i ? ",\n {\"student\": " : "\n {\"student\": ", marking->students[i].name);
            fputs(", ", file);
            write_results(file, marking, &marking->students[i]);
        }
        fprintf(file, "\n], \"passed\": %zu, \"total\": %zu}", marking_count(marking, PASSED),
                marking->student_count * marking->task_count);
    } else {
        write_results(file, marking, marking->students);
    }
    fputc('\n', file);
}
