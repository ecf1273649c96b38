#include "assignment.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/ini.h"
#include "formula.h"
#include "libraries.h"
#include "options.h"
#include "outline.h"
#include "toolchain/support/files.h"
#include "toolchain/support/normalise.h"
#include "trials.h"

// The findings that need not end a run, by words of their first lines.
static const char FINDINGS[] = "race, out of bounds, unwritten, use after free, divergent barrier, "
                               "missing fence, did not wait, integer overflow, memory leak";

typedef struct Reader Reader;
struct Reader {
    Task *task;
    bool is_hidden;
    const char *place;                                                // "FILE:LINE"
    void (*take)(Reader *reader, const char *key, const char *value); // for this section
    size_t index; // of its group, goal or penalty
    List keys;    // of this section so far
};

#define REFUSE(reader, ...) fail(EXIT_USAGE, "%s: %s", (reader)->place, format(__VA_ARGS__))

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
    bool is_plain = isalnum((unsigned char)*name) && strlen(name) < 64 &&
                    !is_one_of(name, ASSIGNMENTS_OWN_FILES);
    for (const char *at = name; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("_-.", *at);
    if (!is_plain)
        REFUSE(reader,
               "'%s' is not accepted; give a file's name with no folder or space, and none of: %s",
               name, ASSIGNMENTS_OWN_FILES);
    return name;
}

static Trial trial_from(const Reader *reader, const char *line, size_t group) {
    FOR_EACH_STRING (word, split(line, " \t"))
        if (!isalpha((unsigned char)*word) || !strchr(word, '=') || !trial_expand(word, 0))
            REFUSE(reader, "'%s' is not accepted; give NAME=VALUE, such as n=1000 or n={100-999}",
                   word);
    return (Trial){.line = line, .is_hidden = reader->is_hidden, .group = group};
}

static _Noreturn void refuse_key(const Reader *reader, const char *keys) {
    REFUSE(reader, "'%s' is not accepted here; give %s", reader->keys.items[reader->keys.count - 1],
           reader->is_hidden ? "trial" : keys);
}

static void take_for_heading(Reader *reader, const char *key, const char *value) {
    Task *task = reader->task;
    if (equal(key, "format")) {
        if (!is_one_of(value, "1 2"))
            REFUSE(reader, "format %s needs a newer CUDA Ladder; this one reads formats 1 and 2",
                   value);
    } else if (equal(key, "title")) {
        task->title = value;
    } else if (equal(key, "answer")) {
        if (!ends_with(value, ".cu")) REFUSE(reader, "the answer's name must end in .cu");
        task->answer = plain_name(reader, value);
    } else if (equal(key, "files")) {
        list_add_words(&task->files, value, " \t,");
        FOR_EACH_STRING (file, task->files)
            plain_name(reader, file);
    } else if (equal(key, "architecture")) {
        static const char known[] = "sm_75 sm_80 sm_86 sm_89 sm_90 sm_90a";
        if (!is_one_of(value, known))
            REFUSE(reader, "'%s' is not accepted; give one of: %s", value, known);
        task->architecture = value;
    } else if (equal(key, "seconds")) {
        task->limits.seconds = whole(reader, value, 1, 999999);
    } else if (equal(key, "memory_mb")) {
        task->limits.memory_mb = whole(reader, value, 64, 1 << 20);
    } else {
        refuse_key(reader, "format, title, answer, files, architecture, seconds or memory_mb");
    }
}

static void take_for_group(Reader *reader, const char *key, const char *value) {
    Task *task = reader->task;
    Group *group = &task->groups[reader->index];
    if (equal(key, "trial")) {
        if (task->trial_count == MAX_TRIALS)
            REFUSE(reader, "there may be at most %d trials", MAX_TRIALS);
        task->trials[task->trial_count++] = trial_from(reader, value, reader->index);
        group->trial_count++;
        return;
    }
    double *setting = equal(key, "points")               ? &group->points
                      : equal(key, "tolerance")          ? &group->tolerance.absolute
                      : equal(key, "relative_tolerance") ? &group->tolerance.relative
                                                         : NULL;
    if (!setting || reader->is_hidden)
        refuse_key(reader, "trial, points, tolerance or relative_tolerance");
    *setting = number(reader, value);
}

Need need_read(const char *place, const char *text) {
    const Reader *reader = &(Reader){.place = place};
    const char *sign = text + strcspn(text, "<>"), *name = trimmed(text, (size_t)(sign - text));
    if (!*sign || sign[1] != '=')
        REFUSE(reader, "give a need as COUNT <= LIMIT, or COUNT >= LIMIT");
    if (!count_named(name))
        REFUSE(reader, "'%s' is not accepted; the counts are %s", name, count_names());
    return (Need){count_named(name), *sign == '>', trimmed(sign + 2, strlen(sign + 2))};
}

static void take_for_goal(Reader *reader, const char *key, const char *value) {
    Goal *goal = &reader->task->goals[reader->index];
    if (equal(key, "trial")) {
        if (goal->trial_count == MAX_GOAL_TRIALS)
            REFUSE(reader, "a goal has at most %d trials", MAX_GOAL_TRIALS);
        goal->trials[goal->trial_count++] = trial_from(reader, value, 0);
    } else if (equal(key, "points") && !reader->is_hidden) {
        goal->points = number(reader, value);
    } else if (equal(key, "need") && !reader->is_hidden) {
        if (goal->need_count == MAX_NEEDS) REFUSE(reader, "a goal has at most %d needs", MAX_NEEDS);
        goal->needs[goal->need_count++] = need_read(reader->place, value);
    } else {
        refuse_key(reader, "points, trial or need");
    }
}

static void take_for_rules(Reader *reader, const char *key, const char *value) {
    Rules *rules = &reader->task->rules;
    if (equal(key, "host_may_finish")) {
        rules->host_may_finish = value;
        return;
    }
    if (!equal(key, "libraries")) refuse_key(reader, "host_may_finish or libraries");
    const List names = split(value, " \t,");
    rules->libraries = "";
    for (size_t i = 0; i < names.count && strcasecmp(value, "none") != 0; i++) {
        if (!library_named(names.items[i]))
            REFUSE(reader, "'%s' is not accepted; give none, or any of:%s", names.items[i],
                   library_names());
        rules->libraries = format("%s %s", library_named(names.items[i]), rules->libraries);
    }
}

static void take_for_penalty(Reader *reader, const char *key, const char *value) {
    Penalty *penalty = &reader->task->rules.penalties[reader->index];
    if (!equal(key, "cost")) refuse_key(reader, "cost");
    penalty->fails = equal(value, "all");
    penalty->points = penalty->fails ? 0 : number(reader, value);
}

// ---- Sections. Each of these returns its index

// A later group starts with the first one's tolerance.
static size_t start_group(const Reader *reader, const char *name) {
    Task *task = reader->task;
    for (size_t i = 0; i < task->group_count; i++)
        if (equal(task->groups[i].name, name)) return i;
    if (reader->is_hidden)
        REFUSE(reader, "put this under one of assignment.ini's sections, such as [result %s]",
               task->groups->name);
    if (task->group_count == MAX_GROUPS)
        REFUSE(reader, "there may be at most %d groups of trials", MAX_GROUPS);
    task->groups[task->group_count] = (Group){name, 1, task->groups->tolerance, 0};
    return task->group_count++;
}

static size_t start_goal(const Reader *reader, const char *name) {
    Task *task = reader->task;
    size_t i = 0;
    while (i < task->goal_count && !equal(task->goals[i].name, name))
        i++;
    if (reader->is_hidden && i == task->goal_count)
        REFUSE(reader, "assignment.ini has no goal of this name");
    if (reader->is_hidden) return i;
    if (i < task->goal_count) REFUSE(reader, "there is a goal of this name already");
    if (i == MAX_GOALS) REFUSE(reader, "there may be at most %d goals", MAX_GOALS);
    task->goals[i] = (Goal){.name = name, .points = 1};
    return task->goal_count++;
}

static size_t start_penalty(const Reader *reader, const char *name) {
    Rules *rules = &reader->task->rules;
    if (strchr(name, ',') || !strstr(format(", %s,", FINDINGS), format(", %s,", name)))
        REFUSE(reader, "'%s' is not accepted; the findings are %s", name, FINDINGS);
    for (size_t i = 0; i < rules->penalty_count; i++)
        if (equal(rules->penalties[i].finding, name)) REFUSE(reader, "this finding is given twice");
    if (rules->penalty_count == MAX_PENALTIES)
        REFUSE(reader, "there may be at most %d findings", MAX_PENALTIES);
    rules->penalties[rules->penalty_count] = (Penalty){.finding = name, .points = 1};
    return rules->penalty_count++;
}

static void start_section(Reader *reader, const char *heading) {
    const size_t length = strcspn(heading, " \t");
    const char *kind = trimmed(heading, length),
               *name = trimmed(heading + length, strlen(heading + length));
    reader->keys = (List){0};
    if (equal(kind, "result")) {
        reader->take = take_for_group;
        reader->index = start_group(reader, name);
    } else if (equal(kind, "goal") && *name) {
        reader->take = take_for_goal;
        reader->index = start_goal(reader, name);
    } else if (equal(kind, "finding") && !reader->is_hidden) {
        reader->take = take_for_penalty;
        reader->index = start_penalty(reader, name);
    } else if (equal(heading, "rules") && !reader->is_hidden) {
        reader->take = take_for_rules;
    } else {
        REFUSE(reader, "[%s] is not accepted; give [result], [result NAME]%s", heading,
               reader->is_hidden ? " or [goal NAME]" : ", [goal NAME], [rules] or [finding NAME]");
    }
}

static char *text_of(const char *path) {
    enum { MOST_BYTES = 1 << 20 };
    const Text saved = read_or_fail(path, MOST_BYTES);
    const Normalised normalised = normalise(path, saved);
    if (normalised.refusal) fail(EXIT_USAGE, "cannot read %s: %s", path, normalised.refusal);
    return normalised.text.bytes;
}

static void read_settings(Task *task, const char *name, bool is_hidden) {
    Reader reader = {
        .task = task, .is_hidden = is_hidden, .take = is_hidden ? NULL : take_for_heading};
    char *text = text_of(task_file(task, name));
    for (IniLine line = {0}; ini_next(&text, &line);) {
        reader.place = format("%s:%d", task_file(task, name), line.number);
        if (line.section || !reader.take) start_section(&reader, line.section ?: "result");
        if (line.section) continue;
        if (!line.value) REFUSE(&reader, "give KEY = VALUE, a [section], or a comment after #");
        if (list_has(&reader.keys, line.key) && !is_one_of(line.key, "trial need"))
            REFUSE(&reader, "%s is given twice", line.key);
        LIST_ADD(&reader.keys, line.key);
        reader.take(&reader, line.key, line.value);
    }
}

// ---- The whole

static void check_is_whole(const Task *task) {
    const char *path = task_file(task, "assignment.ini");
    if (!task->answer)
        fail(EXIT_USAGE, "%s does not name the students' file; add answer = NAME.cu", path);
    if (task->trial_count == 0) fail(EXIT_USAGE, "%s has no trial under [result]", path);
    for (size_t i = 0; i < task->goal_count; i++)
        if (task->goals[i].trial_count == 0 || task->goals[i].need_count == 0)
            fail(EXIT_USAGE, "%s: the goal '%s' must have a trial and a need", path,
                 task->goals[i].name);
    if (list_has(&task->files, task->answer))
        fail(EXIT_USAGE, "%s: the answer cannot be among the files", path);
    List needed = LIST("trial.cu", "reference.cu");
    list_add_list(&needed, &task->files);
    FOR_EACH_STRING (name, needed)
        require_readable(task_file(task, name));
}

static void check_formula(const Task *task, const char *formula, const Trial *trials,
                          size_t count) {
    for (size_t i = 0; formula && i < count; i++)
        if (!(formula_value(formula, trial_expand(trials[i].line, 0)) >= 0))
            fail(EXIT_USAGE,
                 "%s: '%s' gives no limit with %s; give a number, 0 or more, or a formula such as "
                 "2 * n + 8",
                 task_file(task, "assignment.ini"), formula, trials[i].line);
}

static void check_formulas(const Task *task) {
    check_formula(task, task->rules.host_may_finish, task->trials, task->trial_count);
    for (const Goal *goal = task->goals; goal < task->goals + task->goal_count; goal++) {
        check_formula(task, task->rules.host_may_finish, goal->trials, goal->trial_count);
        for (size_t i = 0; i < goal->need_count; i++)
            check_formula(task, goal->needs[i].limit, goal->trials, goal->trial_count);
    }
}

// The handout lacks the hidden trials, so there a group of those alone is worth nothing.
static void check_groups(Task *task, bool may_be_handout) {
    for (Group *group = task->groups; group < task->groups + task->group_count; group++) {
        if (group->trial_count) continue;
        if (!may_be_handout)
            fail(EXIT_USAGE, "%s: [result %s] has no trial, here or in hidden.ini",
                 task_file(task, "assignment.ini"), group->name);
        group->points = 0;
    }
}

static void find_functions(Task *task) {
    const List defined = outline_of(contents_of(task_file(task, "reference.cu"))).defined;
    const char *trial = contents_of(task_file(task, "trial.cu"));
    FOR_EACH_STRING (name, defined)
        if (!equal(name, "main") && line_of_word(trial, name)) LIST_ADD(&task->functions, name);
}

// An editor may have saved them as hidden.ini.txt. Any other file that looks like them is named.
static const char *find_hidden_trials(const Task *task) {
    const List names = files_in(task->folder);
    const char *found = list_has(&names, "hidden.ini") ? "hidden.ini" : NULL;
    FOR_EACH_STRING (name, names) {
        if (equal(name, "hidden.ini") || list_has(&task->files, name) ||
            fnmatch("*hidden*.@(ini|txt)?(.*[!~])", name, FNM_EXTMATCH | FNM_CASEFOLD) != 0)
            continue;
        if (!found && is_copy_of(name, "hidden.ini"))
            found = name;
        else
            say("%s is not read. Hidden trials come from %s alone.", task_file(task, name),
                found ?: "hidden.ini");
    }
    return found;
}

Task *assignment_read(const char *folder) {
    Task *task = scratch(sizeof *task);
    const char *full = full_path(folder);
    if (!full) fail(EXIT_USAGE, "cannot read %s: %s", folder, strerror(errno));
    task->name = task->title = basename(full);
    task->folder = folder;
    read_settings(task, "assignment.ini", false);
    check_is_whole(task);
    task->hidden_name = find_hidden_trials(task);
    if (task->hidden_name) read_settings(task, task->hidden_name, true);
    check_formulas(task);
    check_groups(task, !task->hidden_name && !is_file(task_file(task, "model.cu")));
    find_functions(task);
    return task;
}
