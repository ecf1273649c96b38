// For a terminal. One answer alone gets its whole diagnosis, and a class a line or two for each.
#include <inttypes.h>
#include <string.h>

#include "../marking/options.h"
#include "common/base/escape.h"
#include "formats.h"
#include "words.h"

enum { NAME_WIDTH = 14, OUTCOME_WIDTH = 11 };

static void write_indented(FILE *file, int indent, const char *text) {
    List lines = {0};
    list_add_words(&lines, text, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        fprintf(file, "%*s", indent, "");
        escape_write(file, AS_LINE, lines.items[i]);
        fputc('\n', file);
    }
}

static void write_row(FILE *file, const char *name, int width, const char *outcome,
                      const char *rest) {
    const int length = (int)strlen(name);
    fputs("  ", file);
    escape_write(file, AS_LINE, name);
    fprintf(file, "%*s%-*s", length < width ? width - length : 1, "", *rest ? OUTCOME_WIDTH : 0,
            outcome);
    escape_write(file, AS_LINE, rest);
    fputc('\n', file);
}

static void write_goals(FILE *file, const Submission *submission, int width) {
    const Task *task = submission->task;
    for (size_t i = 0; i < task->goal_count && submission->mark.outcome == PASSED && !options.trial;
         i++) {
        const GoalMark *mark = &submission->mark.goals[i];
        const Goal *goal = &task->goals[i];
        write_row(file, format("  %s", goal->name), width, mark->is_met ? "met" : "missed",
                  format("%g of %g, with %s", mark->is_met ? goal->points : 0, goal->points,
                         goal->trial.text));
        write_indented(file, 6, mark->feedback);
    }
}

static int name_width(const Marking *marking) {
    size_t width = NAME_WIDTH;
    for (size_t i = 0; i < marking->task_count; i++) {
        const Task *task = marking->tasks[i];
        if (strlen(task->name) + 2 > width) width = strlen(task->name) + 2;
        for (size_t j = 0; j < task->goal_count && !options.class; j++)
            if (strlen(task->goals[j].name) + 4 > width) width = strlen(task->goals[j].name) + 4;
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
    if (options.class) return;
    write_goals(file, submission, width);
    if (marking->task_count == 1) write_indented(file, 4, mark->details);
}

static void write_unusable(FILE *file, const Marking *marking, Outcome outcome) {
    const char *separator = format("%s: ", outcome == MISSING     ? "Missing"
                                           : outcome == AMBIGUOUS ? "Ambiguous"
                                                                  : "Not marked");
    for (const Student *student = marking->students;
         student < marking->students + marking->student_count; student++) {
        size_t i = 0;
        while (i < marking->task_count && student->submissions[i].mark.outcome != outcome)
            i++;
        if (i == marking->task_count) continue;
        fputs(separator, file);
        escape_write(file, AS_LINE, student->name);
        separator = ", ";
    }
    if (marking_count(marking, outcome)) fputc('\n', file);
}

void report_text(FILE *file, const Marking *marking) {
    fprintf(file, "Marked on the CPU emulator with the sanitizer, with --seed %" PRIu64 "\n",
            options.seed);
    write_indented(file, 0, format("%s %s", words_for_isolation(), words_for_nvcc()));
    for (const Student *student = marking->students;
         student < marking->students + marking->student_count; student++) {
        if (options.class) {
            escape_write(file, AS_LINE, student->name);
            fprintf(file, ": %g of %g points\n", student_points(marking, student),
                    marking_most_points(marking));
        }
        for (size_t i = 0; i < marking->task_count; i++)
            write_submission(file, marking, student, &student->submissions[i]);
    }
    if (options.class) {
        write_unusable(file, marking, MISSING);
        write_unusable(file, marking, AMBIGUOUS);
        write_unusable(file, marking, UNMARKED);
    } else if (options.assignment && !options.trial) {
        fprintf(file, "%g of %g points.\n", student_points(marking, marking->students),
                marking_most_points(marking));
    }
    fprintf(file, "%zu of %zu passed%s.\n", marking_count(marking, PASSED),
            marking->student_count * marking->task_count,
            options.trial ? format(" trial %ld", options.trial) : "");
}
