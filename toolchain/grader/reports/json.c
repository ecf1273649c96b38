// The marks for programs. Each result has a line to itself.
#include <inttypes.h>

#include "../marking/isolation.h"
#include "../marking/options.h"
#include "../marking/program.h"
#include "common/base/escape.h"
#include "formats.h"
#include "parts.h"
#include "words.h"

static void add_string(FILE *file, const char *before, const char *text) {
    fputs(before, file);
    escape_write(file, AS_JSON, text);
}

static void write_parts(FILE *file, const Submission *submission, PartKind kind, const char *key,
                        const char *flag) {
    const Parts parts = parts_of(submission);
    const char *opening = "{\"name\": ";
    fprintf(file, ", \"%s\": [", key);
    for (const Part *part = parts.items; part < parts.items + parts.count; part++) {
        if (part->kind != kind) continue;
        add_string(file, opening, part->name);
        fprintf(file, ", \"%s\": %s, \"points\": %g, \"max_points\": %g", flag,
                part->mark->counts ? "true" : "false", part->points, part->most);
        add_string(file, ", \"feedback\": ",
                   part->mark->is_hidden || kind != GOAL ? part->mark->feedback
                                                         : part_for_student(submission, part));
        fputc('}', file);
        opening = ", {\"name\": ";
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
    if (submission->drawing) add_string(file, ", \"drawing\": ", submission->drawing);
    add_string(file, ", \"outcome\": ", outcome_name(mark->outcome));
    add_string(file, ", \"file\": ", submission->path ? submission->path : "");
    fprintf(file, ", \"points\": %g, \"max_points\": %g", mark_points(submission->task, mark),
            task_points(submission->task));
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
    add_string(file, ", \"id\": ", student->id);
    fprintf(file, ", \"late\": %s, \"off_roster\": %s, \"files\": [",
            student->is_late ? "true" : "false", student->is_off_roster ? "true" : "false");
    for (size_t i = 0; i < student->files.count; i++) {
        const HandedFile *handed = &student->files.files[i];
        add_string(file, i ? ", {\"path\": " : "{\"path\": ", handed->shown);
        fprintf(file, ", \"used\": %s", handed->is_used ? "true" : "false");
        add_string(file, ", \"obstacle\": ", handed->obstacle ?: "");
        fputc('}', file);
    }
    fputs("], ", file);
}

void report_json(FILE *file, const Marking *marking) {
    fprintf(file,
            "{\"seed\": %" PRIu64 ", \"device\": {\"kind\": \"cpu\", \"name\": \"CPU emulator with "
            "the sanitizer\"}, \"isolated\": %s, \"nvcc\": %s, ",
            options.seed, isolation_lack ? "false" : "true", nvcc_lack ? "false" : "true");
    if (options.is_class) {
        fputs("\"students\": [", file);
        for (size_t i = 0; i < marking->student_count; i++) {
            add_string(file,
                       i ? ",\n {\"student\": " : "\n {\"student\": ", marking->students[i].name);
            write_student(file, &marking->students[i]);
            write_results(file, marking, &marking->students[i]);
        }
        fputs("\n], \"unused\": [", file);
        for (size_t i = 0; i < marking->strays.count; i++)
            add_string(file, i ? ", " : "", marking->strays.items[i]);
        fprintf(file, "], \"passed\": %zu, \"total\": %zu}", marking_count(marking, PASSED),
                marking->student_count * marking->task_count);
    } else {
        write_results(file, marking, marking->students);
    }
    fputc('\n', file);
}
