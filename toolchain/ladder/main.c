// ladder: the one command, which runs the lessons and the learner's own programs.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "toolchain/support/files.h"
#include "tools.h"

static const Command *const table[] = {
    &init_command,    &learn_command,  &hint_command,       &further_command,
    &program_command, &script_command, &grade_command,      &assignment_command,
    &make_command,    &cmake_command,  &exec_command,       &editor_command,
    &card_command,    &doctor_command, &completion_command, NULL};

static const Command *command_named(const char *word) {
    for (const Command *const *command = commands; *command; command++)
        if (equal(word, (*command)->name) || equal(word, format("%s/", (*command)->name)))
            return *command;
    return NULL;
}

static bool is_help(const char *word) {
    return is_one_of(word, "-h --help");
}

// make and cmake have a --help of their own, but ours says what differs.
static int run_command(const Command *command, const List *words) {
    for (size_t i = 0; i < words->count && !equal(words->items[i], "--"); i++)
        if (is_help(words->items[i])) return fputs(help_of(command), stdout) < 0;
    return command->run(words);
}

static bool names_a_source(const List *words) {
    FOR_EACH_STRING (word, *words)
        if (has_ending(word, ".cu .cpp .cc .cxx .c")) return true;
    return false;
}

static int dispatch(const List *words) {
    const char *first = words->count ? words->items[0] : "";
    List rest = list_from(words, 1);
    if (equal(first, "help") && rest.count) {
        const List asked = LIST(rest.items[0], "--help");
        return dispatch(&asked);
    }
    if (equal(first, "help") || is_help(first)) return print_usage(stdout), EXIT_SUCCESS;
    if (equal(first, "--version")) return puts("ladder (CUDA Ladder) " LADDER_VERSION) < 0;
    if (lesson_named(first)) return run_lesson(lesson_named(first), &rest);
    const Exercise *exercise = exercise_named(first);
    if (exercise && exercise->is_drill) return run_drill(exercise, &rest);
    if (ends_with(first, ".py")) return run_command(&script_command, words);
    if (command_named(first) && !strchr(first, '.'))
        return run_command(command_named(first), &rest);
    if (names_a_source(words)) return run_command(&program_command, words);
    if (!words->count || starts_with(first, "--device") ||
        is_one_of(first, "--sanitize --no-sanitize"))
        return run_the_seven(words);
    if (is_one_of(first, "test bench pictures site"))
        fail(EXIT_USAGE, "%s is for a checkout of the project. There, it is: ./run %s", first,
             first);
    print_usage(stderr);
    fail(EXIT_USAGE, "'%s' is not an example, a command or a source file", first);
}

int main(int argc, char **argv) {
    if (argc == 0) return EXIT_USAGE;
    in_checkout = argc > 1 && equal(argv[1], "--checkout");
    commands = table;
    setenv("LADDER_COMMAND", argv[0], 1);
    program_name = basename(argv[0]);
    failure_status = EXIT_USAGE;
    List words = {0};
    bool is_for_the_program = false;
    for (char **word = argv + 1 + in_checkout; *word; word++) {
        is_for_the_program |= equal(*word, "--");
        if (is_for_the_program || !equal(*word, "--no-install")) LIST_ADD(&words, *word);
    }
    return dispatch(&words);
}
