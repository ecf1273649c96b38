#include "assignment.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "options.h"
#include "toolchain/support/normalise.h"
#include "trials.h"

enum { MAX_SETTINGS_BYTES = 1 << 20 };

static const char own_files[] =
    "assignment.ini hidden.ini task.md trial.cu reference.cu starter.cu model.cu";

typedef struct Reader {
    Task *task;
    const char *path, *section;
    int line;
    bool is_hidden;
    List keys; // of this section so far
} Reader;

#define REFUSE(reader, ...)                                                                        \
    fail(EXIT_USAGE, "%s:%d: %s", (reader)->path, (reader)->line, format(__VA_ARGS__))

const char *assignment_file(const Task *task, const char *name) {
    return format("%s/%s", task->folder, name);
}

static char *trimmed(const char *start, size_t length) {
    while (length && isspace((unsigned char)start[length - 1]))
        length--;
    const size_t blanks = length ? strspn(start, " \t") : 0;
    return format("%.*s", (int)(length - blanks), start + blanks);
}

static double number(const Reader *reader, const char *text) {
    char *end;
    const double value = strtod(text, &end);
    if (end == text || *end || !isfinite(value) || value < 0)
        REFUSE(reader, "'%s' is not accepted; give a number, 0 or more", text);
    return value;
}

static long whole(const Reader *reader, const char *text, long least, long most) {
    long value;
    if (!read_whole(text, least, most, &value))
        REFUSE(reader, "'%s' is not accepted; give a whole number from %ld to %ld", text, least,
               most);
    return value;
}

static const char *plain_name(const Reader *reader, const char *name) {
    bool is_plain =
        isalnum((unsigned char)*name) && strlen(name) < 64 && !is_one_of(name, own_files);
    for (const char *at = name; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("_-.", *at);
    if (!is_plain)
        REFUSE(reader,
               "'%s' is not accepted; give a file's name with no folder or space, and none of: %s",
               name, own_files);
    return name;
}

static Trial trial_from(const Reader *reader, const char *line) {
    List words = {0};
    list_add_words(&words, line, " \t");
    for (size_t i = 0; i < words.count; i++)
        if (!isalpha((unsigned char)*words.items[i]) || !strchr(words.items[i], '=') ||
            !trial_expand(words.items[i], 0))
            REFUSE(reader, "'%s' is not accepted; give NAME=VALUE, such as n=1000 or n={100-999}",
                   words.items[i]);
    return (Trial){.line = line, .is_hidden = reader->is_hidden};
}

static bool take_for_heading(Reader *reader, const char *key, const char *value) {
    Task *task = reader->task;
    if (equal(key, "format")) {
        if (!equal(value, "1"))
            REFUSE(reader, "format %s needs a newer CUDA Ladder; this one reads format 1", value);
    } else if (equal(key, "title")) {
        task->title = value;
    } else if (equal(key, "answer")) {
        if (!ends_with(value, ".cu")) REFUSE(reader, "the answer's name must end in .cu");
        task->answer = plain_name(reader, value);
    } else if (equal(key, "files")) {
        list_add_words(&task->files, value, " \t,");
        for (size_t i = 0; i < task->files.count; i++)
            plain_name(reader, task->files.items[i]);
    } else if (equal(key, "seconds")) {
        task->limits.seconds = whole(reader, value, 1, 999999);
    } else if (equal(key, "memory_mb")) {
        task->limits.memory_mb = whole(reader, value, 64, 1 << 20);
    } else {
        return false;
    }
    return true;
}

static bool take_for_result(Reader *reader, const char *key, const char *value) {
    Task *task = reader->task;
    if (equal(key, "trial")) {
        if (task->trial_count == MAX_TRIALS)
            REFUSE(reader, "there may be at most %d trials", MAX_TRIALS);
        task->trials[task->trial_count++] = trial_from(reader, value);
        return true;
    }
    double *setting = equal(key, "points")               ? &task->points
                      : equal(key, "tolerance")          ? &task->tolerance.absolute
                      : equal(key, "relative_tolerance") ? &task->tolerance.relative
                                                         : NULL;
    if (setting) *setting = number(reader, value);
    return setting && !reader->is_hidden;
}

static Need need_from(const Reader *reader, const char *text) {
    const char *sign = text + strcspn(text, "<>"), *name = trimmed(text, (size_t)(sign - text));
    if (!*sign || sign[1] != '=')
        REFUSE(reader, "give a need as COUNT <= NUMBER, or COUNT >= NUMBER");
    if (!count_named(name))
        REFUSE(reader, "'%s' is not accepted; the counts are %s", name, count_names());
    return (Need){count_named(name), *sign == '>',
                  number(reader, trimmed(sign + 2, strlen(sign + 2)))};
}

static bool take_for_goal(Reader *reader, const char *key, const char *value) {
    Goal *goal = &reader->task->goals[reader->task->goal_count - 1];
    if (equal(key, "points")) {
        goal->points = number(reader, value);
    } else if (equal(key, "trial")) {
        if (goal->trial.line || strchr(value, '{'))
            REFUSE(reader, "a goal has one trial, with no ranges, so that its counts never change");
        goal->trial = trial_from(reader, value);
    } else if (equal(key, "need")) {
        if (goal->need_count == MAX_NEEDS) REFUSE(reader, "a goal has at most %d needs", MAX_NEEDS);
        goal->needs[goal->need_count++] = need_from(reader, value);
    } else {
        return false;
    }
    return true;
}

static void start_section(Reader *reader, const char *name) {
    Task *task = reader->task;
    reader->keys = (List){0};
    reader->section = name;
    if (equal(name, "result")) return;
    if (reader->is_hidden || !starts_with(name, "goal "))
        REFUSE(reader, "[%s] is not accepted; give [result]%s", name,
               reader->is_hidden ? "" : " or [goal NAME]");
    if (task->goal_count == MAX_GOALS) REFUSE(reader, "there may be at most %d goals", MAX_GOALS);
    const char *goal = trimmed(name + strlen("goal"), strlen(name) - strlen("goal"));
    for (size_t i = 0; i < task->goal_count; i++)
        if (equal(task->goals[i].name, goal))
            REFUSE(reader, "there is a goal of this name already");
    task->goals[task->goal_count++] = (Goal){.name = goal, .points = 1};
}

static void read_line(Reader *reader, const char *line) {
    if (!*line || *line == ';') return;
    if (*line == '[' && ends_with(line, "]")) {
        start_section(reader, trimmed(line + 1, strlen(line) - 2));
        return;
    }
    const char *equals = strchr(line, '=');
    if (!equals) REFUSE(reader, "give KEY = VALUE, a [section], or a comment after #");
    char *key = trimmed(line, (size_t)(equals - line));
    for (char *letter = key; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const char *value = trimmed(equals + 1, strlen(equals + 1));
    if (*value == '"' && strchr(value + 1, '"') == value + strlen(value) - 1)
        value = trimmed(value + 1, strlen(value) - 2);
    if (list_has(&reader->keys, key) && !is_one_of(key, "trial need"))
        REFUSE(reader, "%s is given twice", key);
    LIST_ADD(&reader->keys, key);
    if (!*reader->section) {
        if (!take_for_heading(reader, key, value))
            REFUSE(reader,
                   "'%s' is not accepted here; give format, title, answer, files, seconds or "
                   "memory_mb",
                   key);
    } else if (equal(reader->section, "result")) {
        if (!take_for_result(reader, key, value))
            REFUSE(reader, "'%s' is not accepted here; give trial%s", key,
                   reader->is_hidden ? "" : ", points, tolerance or relative_tolerance");
    } else if (!take_for_goal(reader, key, value)) {
        REFUSE(reader, "'%s' is not accepted here; give points, trial or need", key);
    }
}

// A comment starts at a # that has a space or nothing on each side, or that starts the line.
static size_t length_without_comment(const char *line) {
    size_t at = 0;
    while (line[at] && line[at] != '\n' &&
           !(line[at] == '#' &&
             (at == strspn(line, " \t") ||
              (isspace((unsigned char)line[at - 1]) && strchr(" \t\n", line[at + 1])))))
        at++;
    return at;
}

static void read_settings(Task *task, const char *name, bool is_hidden) {
    Reader reader = {task, assignment_file(task, name), is_hidden ? "result" : "", 0, is_hidden,
                     {0}};
    Text saved = {0};
    if (!text_read(&saved, reader.path, MAX_SETTINGS_BYTES)) {
        if (is_hidden && errno == ENOENT) return;
        fail(EXIT_USAGE, "cannot read %s: %s", reader.path, strerror(errno));
    }
    const Normalised normalised = normalise(reader.path, saved);
    if (normalised.refusal) fail(EXIT_USAGE, "cannot read %s: %s", reader.path, normalised.refusal);
    for (const char *at = normalised.text.bytes; *at; at += strcspn(at, "\n"), at += *at == '\n') {
        reader.line++;
        read_line(&reader, trimmed(at, length_without_comment(at)));
    }
}

static void check_is_whole(const Task *task) {
    const char *path = assignment_file(task, "assignment.ini");
    if (!task->answer)
        fail(EXIT_USAGE, "%s does not name the students' file; add answer = NAME.cu", path);
    if (task->trial_count == 0) fail(EXIT_USAGE, "%s has no trial under [result]", path);
    for (size_t i = 0; i < task->goal_count; i++)
        if (!task->goals[i].trial.line || task->goals[i].need_count == 0)
            fail(EXIT_USAGE, "%s: the goal '%s' must have a trial and a need", path,
                 task->goals[i].name);
    if (list_has(&task->files, task->answer))
        fail(EXIT_USAGE, "%s: the answer cannot be among the files", path);
    List needed = {0};
    LIST_ADD(&needed, "trial.cu", "reference.cu");
    list_add_list(&needed, &task->files);
    for (size_t i = 0; i < needed.count; i++)
        if (access(assignment_file(task, needed.items[i]), R_OK) != 0)
            fail(EXIT_USAGE, "cannot read %s: %s", assignment_file(task, needed.items[i]),
                 strerror(errno));
}

Task *assignment_read(const char *folder) {
    Task *task = scratch(sizeof *task);
    const char *full = full_path(folder);
    if (!full) fail(EXIT_USAGE, "cannot read %s: %s", folder, strerror(errno));
    task->name = task->title = basename(full);
    task->folder = folder;
    task->points = 1;
    read_settings(task, "assignment.ini", false);
    check_is_whole(task);
    read_settings(task, "hidden.ini", true);
    return task;
}
