#include "exercises.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/ini.h"
#include "hash.h"
#include "lexer.h"

static ARRAY_OF(Exercise) exercises;

// Leaves a last one with no name after it.
static Exercise *add(const Lesson *lesson, const char *section) {
    exercises.items =
        grown(exercises.items, &exercises.capacity, exercises.count + 2, sizeof(Exercise));
    const bool is_drill = !equal(section, "exercise");
    exercises.items[exercises.count] = (Exercise){
        .name = is_drill ? format("%s-%s", lesson->name, section) : lesson->name,
        .file = format("%s/%s%s.cuh", lesson->folder, is_drill ? "drills/" : "", section),
        .lesson = lesson,
        .is_drill = is_drill};
    return &exercises.items[exercises.count++];
}

static bool take(Exercise *exercise, const char *key, const char *value) {
    List *list = equal(key, "hint")   ? &exercise->hints
                 : equal(key, "need") ? &exercise->needs
                 : equal(key, "uses") ? &exercise->uses
                                      : NULL;
    const char **setting = equal(key, "task")      ? &exercise->task
                           : equal(key, "trial")   ? &exercise->trial
                           : equal(key, "starter") ? &exercise->starter
                                                   : NULL;
    if (list) LIST_ADD(list, value);
    if (setting) *setting = value;
    return list || setting;
}

// A lesson with no list still has its exercise.
static void read_lesson(const Lesson *lesson) {
    const char *path = format("%s/%s/exercises.ini", installed_course(), lesson->folder);
    char *text = format("%s", contents_of(path));
    Exercise *exercise = NULL;
    for (IniLine line = {0}; ini_next(&text, &line);) {
        if (line.section)
            exercise = add(lesson, line.section);
        else if (!exercise || !line.value || !take(exercise, line.key, line.value))
            fail(EXIT_USAGE, "%s:%d: give a [section], or hint, task, trial, need, uses or starter",
                 path, line.number);
    }
    if (!exercise || exercise->is_drill) add(lesson, "exercise");
}

enum { UNNUMBERED = 99 };

// A lesson's page starts with its place in the course, as in "# 2. NAME".
static long number_of(const Lesson *lesson) {
    const char *page = contents_of(format("%s/%s/README.md", installed_course(), lesson->folder));
    const long number = strtol(page + strspn(page, "# "), NULL, 10);
    return number > 0 && number < UNNUMBERED ? number : UNNUMBERED;
}

static void read_course(void) {
    size_t count = 0;
    while (all_lessons()[count].name)
        count++;
    long *numbers = scratch(count * sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = number_of(&all_lessons()[i]);
    for (long number = 1; number <= UNNUMBERED; number++)
        for (size_t i = 0; i < count; i++)
            if (numbers[i] == number) read_lesson(&all_lessons()[i]);
}

const Exercise *all_exercises(void) {
    static const Exercise none;
    if (!exercises.items) read_course();
    return exercises.items ?: &none;
}

const Exercise *exercise_named(const char *word) {
    if (lesson_named(word)) word = lesson_named(word)->name;
    for (const Exercise *exercise = all_exercises(); exercise->name; exercise++)
        if (equal(word, exercise->name) ||
            ends_with(format("/%s", word), format("/%s", exercise->file)))
            return exercise;
    return NULL;
}

const char *fingerprint_of(const char *source) {
    uint64_t hash = 1;
    for (Lexeme token = lex_code(source); token.kind != LEX_END; token = lex_code(token.end))
        hash = hash_bytes(hash, token.start, (size_t)(token.end - token.start));
    return format("%08" PRIx32, (uint32_t)hash);
}

const char *drill_as_exercise(const char *file) {
    return format("#include \"drills/%s\"\n", basename(file));
}
