#include "options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "../files/unpacker.h"
#include "task.h"
#include "toolchain/support/files.h"

Options options;

bool read_whole(const char *text, long least, long most, long *value) {
    errno = 0;
    *value = strtol(text, NULL, 10);
    return *text && !text[strspn(text, "0123456789")] && !errno && *value >= least &&
           *value <= most;
}

static long whole(const char *option, const char *text, long least, long most) {
    long value;
    if (!read_whole(text, least, most, &value))
        fail(EXIT_USAGE, "%s: '%s' is not accepted; give a whole number from %ld to %ld", option,
             text, least, most);
    return value;
}

static const char *folder(const char *option, const char *path) {
    if (!is_folder(path)) fail(EXIT_USAGE, "%s: '%s' is not a folder", option, path);
    char *plain = format("%s", path);
    for (size_t length = strlen(plain); length > 1 && plain[length - 1] == '/';)
        plain[--length] = '\0';
    return plain;
}

// One of ours may be given by its name.
static const char *assignment_folder(const char *path) {
    const char *ours = format("%s/assignments/%s", installed_course(), path);
    return folder("the assignment", *path && !is_folder(path) && is_folder(ours) ? ours : path);
}

static void take(const char *option, const char *value) {
    if (equal(option, "--check")) options.check = options.assignment = assignment_folder(value);
    if (equal(option, "--handout")) options.handout = value;
    if (equal(option, "--assignment")) options.assignment = assignment_folder(value);
    if (equal(option, "--answers"))
        options.answers = is_file(value) ? value : folder(option, value);
    if (equal(option, "--class"))
        options.class = is_file(value) && is_archive(value) ? value : folder(option, value);
    if (equal(option, "--roster")) options.roster = value;
    if (equal(option, "--student")) options.student = value;
    if (equal(option, "--canvas")) options.canvas = value;
    if (equal(option, "--moodle")) options.moodle = value;
    if (equal(option, "--feedback"))
        options.feedback = strstr(value, "{student}") ? value : format("%s/{student}.html", value);
    if (equal(option, "--csv")) options.csv = value;
    if (equal(option, "--junit")) options.junit = value;
    if (equal(option, "--gradescope")) options.gradescope = value;
    if (equal(option, "--timeout")) options.seconds = whole(option, value, 1, 999999);
    if (equal(option, "--memory")) options.memory_mb = whole(option, value, 64, 1 << 20);
    if (equal(option, "--trial")) options.trial = whole(option, value, 1, MAX_TRIALS);
    if (equal(option, "--seed")) options.seed = (uint64_t)whole(option, value, 0, 999999999999999);
    options.is_seeded |= equal(option, "--seed");
}

static void choose_lesson(const char *argument) {
    const Exercise *exercise = exercise_named(argument);
    if (exercise && !list_has(&options.chosen, exercise->name))
        LIST_ADD(&options.chosen, exercise->name);
    if (exercise) return;
    const char *names = "";
    for (const Lesson *lesson = all_lessons(); lesson->name; lesson++)
        names = format("%s %s", names, lesson->name);
    fail(EXIT_USAGE,
         "'%s' is not accepted; give an option that %s grade --help lists, a drill, or any of:%s",
         argument, typed_command(), names);
}

void options_read(char **arguments) {
    static const char with_values[] =
        "--check --handout --assignment --answers "
        "--class --roster --student --canvas --moodle --feedback --csv --junit --gradescope "
        "--timeout --memory --trial --seed";
    for (; *arguments; arguments++) {
        const char *equals = strchr(*arguments, '=');
        const char *name = up_to(*arguments, "=");
        if (is_one_of(name, with_values)) {
            if (!equals && !arguments[1]) fail(EXIT_USAGE, "%s needs a value", name);
            take(name, equals ? equals + 1 : *++arguments);
        } else if (equal(*arguments, "--checkout")) {
            in_checkout = true;
        } else if (equal(*arguments, "--brief")) {
            options.is_brief = true;
        } else if (equal(*arguments, "--json")) {
            options.json = true;
        } else if (equal(*arguments, "--no-isolation")) {
            options.no_isolation = true;
        } else {
            choose_lesson(*arguments);
        }
    }
    options.is_class = options.class && !options.student;
    if (!options.class && (options.roster || options.student || options.canvas || options.moodle))
        fail(EXIT_USAGE, "--roster, --student, --canvas and --moodle need --class");
    if (options.class && options.answers)
        fail(EXIT_USAGE,
             "--class marks many students and --answers marks one, so give only one of them");
    if (options.assignment && options.chosen.count)
        fail(EXIT_USAGE, "give an assignment or lessons, not both");
    if (options.trial &&
        (options.is_class || options.check || (!options.assignment && options.chosen.count != 1)))
        fail(EXIT_USAGE, "--trial repeats one trial of one answer; name its lesson or assignment");
    if (!options.assignment && !options.answers && !options.class) require_course();
    if (options.assignment || options.chosen.count) return;
    for (const Lesson *lesson = all_lessons(); lesson->name; lesson++)
        if (!lesson->is_further) LIST_ADD(&options.chosen, lesson->name);
}
