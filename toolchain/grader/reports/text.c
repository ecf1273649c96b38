// For a terminal. One answer alone gets its whole diagnosis, and a class a line or two for each.
#include <inttypes.h>
#include <string.h>

#include "../marking/options.h"
#include "common/base/escape.h"
#include "formats.h"
#include "parts.h"
#include "words.h"

enum { NAME_WIDTH = 14, OUTCOME_WIDTH = 11, UNUSED_SHOWN = 10 };

static void write_indented(FILE *file, int indent, const char *text) {
    FOR_EACH_STRING (line, split(text, "\n"))
        fprintf(file, "%*s%s\n", indent, "", escaped(AS_LINE, line));
}

static void write_row(FILE *file, const char *name, int width, const char *outcome,
                      const char *rest) {
    const int length = (int)strlen(name);
    fprintf(file, "  %s%*s%-*s%s\n", escaped(AS_LINE, name), length < width ? width - length : 1,
            "", *rest ? OUTCOME_WIDTH : 0, outcome, escaped(AS_LINE, rest));
}

static void write_parts(FILE *file, const Submission *submission, int width) {
    const Parts parts = parts_of(submission);
    for (const Part *part = parts.items; part < parts.items + parts.count && !options.trial;
         part++) {
        const char *trial = part->mark->trial_text;
        if (part->kind == GOAL ? submission->mark.outcome != PASSED
                               : part->kind == GROUP && submission->task->group_count == 1)
            continue;
        write_row(file, format("  %s", part->name), width, part_outcome(part),
                  format("%g%s%s%s", part->points,
                         part->kind == PENALTY ? "" : format(" of %g", part->most),
                         *trial ? ", with " : "", trial));
        const char *feedback = part->mark->feedback;
        write_indented(file, 6, part->kind == GROUP ? up_to(feedback, "\n") : feedback);
    }
}

static int name_width(const Marking *marking) {
    size_t width = NAME_WIDTH;
    for (size_t i = 0; i < marking->task_count; i++) {
        const Task *task = marking->tasks[i];
        if (strlen(task->name) + 2 > width) width = strlen(task->name) + 2;
        const Parts parts =
            options.is_class ? (Parts){0} : parts_of(&marking->students.items->submissions[i]);
        FOR_EACH (part, parts)
            if (strlen(part->name) + 4 > width) width = strlen(part->name) + 4;
    }
    return (int)width;
}

static void write_submission(FILE *file, const Marking *marking, const Student *student,
                             const Submission *submission) {
    const Mark *mark = &submission->mark;
    const Task *task = submission->task;
    const int width = name_width(marking);
    const bool names_trial = !task->ladder && *mark->trial_text;
    write_row(file, task->name, width, outcome_name(mark->outcome),
              names_trial ? format("with %s, %s", mark->trial_text, mark->reason) : mark->reason);
    write_indented(file, 2 + width + OUTCOME_WIDTH, words_for_command(student, submission));
    if (submission->drawing)
        write_indented(file, 2 + width + OUTCOME_WIDTH,
                       format("its drawing, with %s: %s", mark->drawn_trial, submission->drawing));
    if (options.is_class) return;
    write_parts(file, submission, width);
    if (marking->task_count == 1) write_indented(file, 4, mark->details);
}

static void write_unusable(FILE *file, const Marking *marking, Outcome outcome) {
    const char *separator = format("%s: ", outcome == MISSING     ? "Missing"
                                           : outcome == AMBIGUOUS ? "Ambiguous"
                                                                  : "Not marked");
    FOR_EACH (student, marking->students) {
        size_t i = 0;
        while (i < marking->task_count && student->submissions[i].mark.outcome != outcome)
            i++;
        if (i == marking->task_count) continue;
        fprintf(file, "%s%s", separator, escaped(AS_LINE, student->name));
        separator = ", ";
    }
    if (marking_count(marking, outcome)) fputc('\n', file);
}

static void write_student(FILE *file, const Marking *marking, const Student *student) {
    escape_write(file, AS_LINE,
                 *student->id ? format("%s (%s)", student->name, student->id) : student->name);
    fprintf(file, ": %g of %g points%s\n", student_points(marking, student),
            marking_most_points(marking), student->is_late ? ", late" : "");
    if (student_keeps_mark(marking, student))
        write_indented(file, 2, format("the gradebook keeps its %s", student->gradebook.mark));
}

static void write_unused(FILE *file, const Bundle *bundle) {
    size_t count = 0;
    FOR_EACH (handed, *bundle)
        if (!handed->is_used && ++count <= UNUSED_SHOWN)
            write_indented(file, 2,
                           format("unused: %s%s%s", make_printable(format("%s", handed->shown)),
                                  handed->obstacle ? ": " : "", handed->obstacle ?: ""));
    if (count > UNUSED_SHOWN)
        fprintf(file, "  and %zu more unused, which --json lists\n", count - UNUSED_SHOWN);
}

static void write_strangers(FILE *file, const Marking *marking) {
    FOR_EACH_STRING (path, marking->strays)
        write_indented(file, 0, make_printable(format("Unused, as it is no student's: %s", path)));
    FOR_EACH (student, marking->students)
        if (student->is_off_roster)
            write_indented(file, 0,
                           make_printable(format("Not on the roster: %s", student->label)));
}

void report_text(FILE *file, const Marking *marking) {
    fprintf(file, "Marked on the CPU emulator with the sanitizer, with --seed %" PRIu64 "\n",
            options.seed);
    write_indented(file, 0, format("%s %s", words_for_isolation(), words_for_nvcc()));
    FOR_EACH (student, marking->students) {
        if (options.is_class) write_student(file, marking, student);
        for (size_t i = 0; i < marking->task_count; i++)
            write_submission(file, marking, student, &student->submissions[i]);
        write_unused(file, &student->files);
    }
    if (options.is_class) {
        write_strangers(file, marking);
        write_unusable(file, marking, MISSING);
        write_unusable(file, marking, AMBIGUOUS);
        write_unusable(file, marking, UNMARKED);
    } else if (options.assignment && !options.trial) {
        fprintf(file, "%g of %g points.\n", student_points(marking, marking->students.items),
                marking_most_points(marking));
    }
    fprintf(file, "%zu of %zu passed%s.\n", marking_count(marking, PASSED),
            marking->students.count * marking->task_count,
            options.trial ? format(" trial %ld", options.trial) : "");
}

// Which files included the answer is of no interest to its writer.
static const char *from_first_error(const char *details, const char *reason) {
    const char *error = strstr(reason, ": ");
    return error && strstr(details, error + 2) ? strstr(details, error + 2) : NULL;
}

// The details of a finding or of a compiler's error repeat the reason, which is then left out.
void report_brief(FILE *file, const Marking *marking) {
    const Submission *submission = marking->students.items->submissions;
    const Mark *mark = &submission->mark;
    const char *outcome = mark->outcome == UNTOUCHED ? "to do" : outcome_name(mark->outcome),
               *error = mark->is_rejected ? from_first_error(mark->details, mark->reason) : NULL;
    if (error) {
        write_indented(
            file, 0,
            format("%s: %.*s\n%s", outcome, (int)strcspn(mark->reason, ":"), mark->reason, error));
        return;
    }
    const bool is_repeated = starts_with(mark->details, mark->reason);
    write_indented(file, 0, format("%s%s%s", outcome, *mark->reason ? ": " : "", mark->reason));
    write_indented(file, is_repeated ? 0 : 2,
                   mark->details + (is_repeated ? strlen(mark->reason) : 0));
    if (mark->outcome != FAILED) return;
    fputc('\n', file);
    if (submission->drawing)
        write_indented(file, 0, format("Its drawing:     %s", submission->drawing));
    write_indented(
        file, 0,
        format("To run it again: %s", words_for_command(marking->students.items, submission)));
}
