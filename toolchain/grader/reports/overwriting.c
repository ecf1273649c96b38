#include "overwriting.h"

#include <stdlib.h>
#include <string.h>

#include "../class/spreadsheet.h"
#include "../marking/options.h"
#include "toolchain/support/files.h"

enum { TELLING_BYTES = 11 }; // a report's first ones are the same for every class

// Whether the path is this file, or lies in this folder.
static bool is_within(const char *path, const char *place) {
    const char *full = full_path(place);
    return full && starts_with(format("%s/", full_path(path)), format("%s/", full));
}

static bool is_earlier_report(const char *path, Report *report, const Marking *marking) {
    char start[TELLING_BYTES + 1] = "";
    FILE *file = fmemopen(start, sizeof start, "w");
    Marking nobody = *marking;
    nobody.students.count = 0;
    report(file, &nobody);
    fclose(file);
    return starts_with(contents_of(path), start);
}

static bool is_the_tasks(const char *path, const Task *task) {
    List names = split(ASSIGNMENTS_OWN_FILES, " ");
    list_add_list(&names, &task->files);
    LIST_ADD(&names, basename(task->answer), task->hidden_name);
    FOR_EACH_STRING (name, names)
        if (is_within(path, task_file(task, name))) return true;
    return is_within(path, task->folder) && has_ending(path, ".cu .cuh .h .md");
}

// What the file is, or null if it is no input.
static const char *as_input(const char *path, Report *report, const Marking *marking) {
    if (is_within(path, options.roster)) return "the roster";
    for (size_t i = 0; i < marking->task_count; i++)
        if (is_the_tasks(path, marking->tasks[i])) return "part of what was set";
    return is_within(path, options.class ?: options.answers) &&
                   !is_earlier_report(path, report, marking)
               ? "work that was handed in"
               : NULL;
}

static bool holds_a_class(const char *text, Report *report, const Marking *marking) {
    const char *suite = strstr(text, "<testsuite "), *test = strstr(text, "{\"name\": ");
    if (report == report_junit) return suite && strstr(suite + 1, "<testsuite ");
    if (report == report_gradescope)
        return test && !starts_with(test, format("{\"name\": \"%.*s",
                                                 (int)strcspn(marking->tasks[0]->title, "\"\\<"),
                                                 marking->tasks[0]->title));
    const size_t headings = report == report_canvas ? 2 : 1;
    return report != report_feedback && spreadsheet_parse(text, ',').count > headings + 1;
}

void refuse_to_overwrite(const char *path, Report *report, const Marking *marking) {
    if (!is_file(path) || starts_with(path, "/dev/")) return;
    const char *input = as_input(path, report, marking);
    if (input) fail(EXIT_USAGE, "%s is %s, and would be lost. Name another file.", path, input);
    if (options.student && holds_a_class(contents_of(path), report, marking))
        fail(EXIT_USAGE,
             "%s has the marks of a class, and --student would leave only one. Name another file, "
             "or mark them all again.",
             path);
}
