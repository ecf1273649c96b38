#include "reports.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

#include "../marking/options.h"
#include "common/base/whole_file.h"
#include "overwriting.h"
#include "toolchain/support/files.h"

static const char EACH_STUDENT[] = "{student}";

typedef enum Stage { CHECKING, UPDATING, FINISHING } Stage;

// A pipe or a terminal cannot take back what it has been sent.
static bool can_be_replaced(const char *path) {
    struct stat status;
    return !starts_with(path, "/dev/") && (stat(path, &status) != 0 || S_ISREG(status.st_mode));
}

static bool write_one(const char *path, Report *report, const Marking *marking, Stage stage) {
    int error = 0;
    if (stage == CHECKING) {
        refuse_to_overwrite(path, report, marking);
        error = *path ? whole_file_check(path) : ENOENT;
    } else if (stage == FINISHING || can_be_replaced(path)) {
        FILE *file = whole_file_open(path);
        if (file) report(file, marking);
        error = file ? whole_file_close(file, ferror(file) ? EIO : 0) : errno;
    }
    if (error && stage != UPDATING) say("cannot write %s: %s", path, strerror(error));
    return !error;
}

// A student's own file is written once: when the last of their marks is known.
static bool write_for_each(const char *pattern, Report *report, const Marking *marking, Stage stage,
                           bool **written) {
    const char *mark = strstr(pattern, EACH_STUDENT);
    if (!mark) return write_one(pattern, report, marking, stage);
    if (!*written) *written = scratch(marking->students.count);
    for (size_t i = 0; i < marking->students.count; i++) {
        const Marking one = marking_of_one(marking, i);
        if ((*written)[i] || (stage != CHECKING && !student_is_marked(marking, one.students.items)))
            continue;
        const char *path = format("%.*s%s%s", (int)(mark - pattern), pattern,
                                  one.students.items->label, mark + strlen(EACH_STUDENT));
        make_folder(directory_of(path));
        if (!write_one(path, report, &one, stage)) return false;
        (*written)[i] = stage != CHECKING;
    }
    return true;
}

// The same for any two ways to name one file, which need not exist yet.
static const char *place_of(const char *path) {
    return full_path(path)
               ?: format("%s/%s", full_path(directory_of(path)) ?: directory_of(path),
                         basename(path));
}

static bool write_all(const Marking *marking, Stage stage) {
    static Report *const reports[] = {report_csv,    report_junit,  report_gradescope,
                                      report_canvas, report_moodle, report_feedback};
    static bool *written[COUNT_OF(reports)];
    const char *const paths[] = {options.csv,    options.junit,  options.gradescope,
                                 options.canvas, options.moodle, options.feedback};
    bool all = true;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        for (size_t j = 0; j < i; j++)
            if (paths[i] && paths[j] && equal(place_of(paths[i]), place_of(paths[j])))
                fail(EXIT_USAGE, "two reports cannot both go to %s", paths[i]);
        all &= !paths[i] || write_for_each(paths[i], reports[i], marking, stage, &written[i]);
    }
    return all;
}

// Moodle goes by the number alone, and a team's number is some other participant's too.
static void check_for_moodle(const Student *student) {
    const char *name = student->name;
    if (!*student->id || student->id[strspn(student->id, "0123456789")])
        fail(EXIT_USAGE,
             "--moodle: %s has no number from Moodle. Give Moodle's export as --class, or its "
             "grading worksheet as --roster.",
             name);
    if (!options.roster &&
        fnmatch("?(* )@(team|group)?([!a-z]*)", name, FNM_EXTMATCH | FNM_CASEFOLD) == 0)
        fail(EXIT_USAGE,
             "--moodle: %s is a team. Give the grading worksheet as --roster, which says who is in "
             "it.",
             name);
}

void reports_check_files(const Marking *marking) {
    for (size_t i = 0; i < marking->students.count && options.moodle; i++)
        if (!is_unknown_team(marking, &marking->students.items[i]))
            check_for_moodle(&marking->students.items[i]);
    if (!write_all(marking, CHECKING)) fail(EXIT_USAGE, "nothing was marked");
}

void reports_update(const Marking *marking) {
    write_all(marking, UPDATING);
}

bool reports_finish(const Marking *marking) {
    return write_all(marking, FINISHING);
}
