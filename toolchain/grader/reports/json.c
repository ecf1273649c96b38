// The marks for programs. Each result has a line to itself.
#include <inttypes.h>

#include "../marking/isolation.h"
#include "../marking/options.h"
#include "../marking/program.h"
#include "common/base/escape.h"
#include "formats.h"
#include "parts.h"
#include "words.h"

static void write_parts(FILE *file, const Submission *submission, PartKind kind, const char *key,
                        const char *flag) {
    const Parts parts = parts_of(submission);
    const char *separator = "";
    fprintf(file, ", \"%s\": [", key);
    FOR_EACH (part, parts) {
        if (part->kind != kind) continue;
        const char *feedback = part->mark->is_hidden || kind != GOAL
                                   ? part->mark->feedback
                                   : part_for_student(submission, part);
        fprintf(
            file,
            "%s{\"name\": %s, \"%s\": %s, \"points\": %g, \"max_points\": %g, \"feedback\": %s}",
            separator, JSON(part->name), flag, JSON_BOOL(part->mark->counts), part->points,
            part->most, JSON(feedback));
        separator = ", ";
    }
    fputc(']', file);
}

static void write_result(FILE *file, const Student *student, const Submission *submission) {
    const Mark *mark = &submission->mark;
    const bool has_failed = mark->outcome != PASSED && mark->outcome != UNMARKED;
    fprintf(file, "\n  {\"example\": %s, \"status\": \"%s\", \"attempted\": %s",
            JSON(submission->task->name), outcome_name(has_failed ? FAILED : mark->outcome),
            JSON_BOOL(mark->outcome != UNTOUCHED && mark->outcome != MISSING));
    fprintf(file, ", \"reason\": %s, \"options\": %s, \"command\": %s", JSON(mark->reason),
            JSON(mark->trial_text), JSON(words_for_command(student, submission)));
    if (submission->drawing) fprintf(file, ", \"drawing\": %s", JSON(submission->drawing));
    fprintf(file, ", \"outcome\": \"%s\", \"file\": %s, \"points\": %g, \"max_points\": %g",
            outcome_name(mark->outcome), JSON(submission->path ?: ""),
            mark_points(submission->task, mark), task_points(submission->task));
    write_parts(file, submission, GOAL, "goals", "met");
    write_parts(file, submission, GROUP, "groups", "passed");
    write_parts(file, submission, PENALTY, "findings", "found");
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

static void write_student(FILE *file, const Student *student) {
    fprintf(file, "\n {\"student\": %s, \"id\": %s, \"late\": %s, \"off_roster\": %s, \"files\": [",
            JSON(student->name), JSON(student->id), JSON_BOOL(student->is_late),
            JSON_BOOL(student->is_off_roster));
    FOR_EACH (handed, student->files)
        fprintf(file, "%s{\"path\": %s, \"used\": %s, \"obstacle\": %s}",
                handed == student->files.items ? "" : ", ", JSON(handed->shown),
                JSON_BOOL(handed->is_used), JSON(handed->obstacle ?: ""));
    fputs("], ", file);
}

void report_json(FILE *file, const Marking *marking) {
    fprintf(file,
            "{\"seed\": %" PRIu64 ", \"device\": {\"kind\": \"cpu\", \"name\": \"CPU emulator with "
            "the sanitizer\"}, \"isolated\": %s, \"nvcc\": %s, ",
            options.seed, JSON_BOOL(!isolation_lack), JSON_BOOL(!nvcc_lack));
    if (options.is_class) {
        fputs("\"students\": [", file);
        FOR_EACH (student, marking->students) {
            if (student > marking->students.items) fputc(',', file);
            write_student(file, student);
            write_results(file, marking, student);
        }
        fputs("\n], \"unused\": [", file);
        for (size_t i = 0; i < marking->strays.count; i++)
            fprintf(file, "%s%s", i ? ", " : "", JSON(marking->strays.items[i]));
        fprintf(file, "], \"passed\": %zu, \"total\": %zu}", marking_count(marking, PASSED),
                marking->students.count * marking->task_count);
    } else {
        write_results(file, marking, marking->students.items);
    }
    fputc('\n', file);
}
