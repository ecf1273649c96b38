// ladder completion: the scripts for bash and zsh, and the words that they ask for at each Tab.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "toolchain/support/files.h"
#include "toolchain/support/installation.h"
#include "tools.h"

// They are read from the help, so the two cannot differ.
static void print_options_in(const char *help) {
    for (const char *at = help; (at = strstr(at, " --")); at++)
        printf("%.*s\n", (int)strspn(at + 1, "-abcdefghijklmnopqrstuvwxyz"), at + 1);
}

static void print_lessons(void) {
    for (const Lesson *lesson = all_lessons(); lesson->name; lesson++)
        puts(lesson->name);
}

// A Tab cannot wait for a build, so a lesson's own words come once it has been run.
static void print_for_lesson(const Lesson *lesson, const char *previous) {
    const char *program = lesson_program(lesson);
    if (!is_file(program)) {
        print_options_in(" --kernel --size --list --help\n" RUN_OPTIONS_HELP);
    } else if (equal(previous, "--kernel")) {
        FOR_EACH_STRING (row, split(answer_of(program, "--list"), "\n"))
            printf("%.*s\n", (int)strcspn(row, " "), row);
    } else {
        print_options_in(answer_of(program, "--help"));
    }
}

// `typed` has the words before the one that is being completed.
static void print_words(const List *typed) {
    const char *first = typed->count ? typed->items[0] : "help",
               *previous = typed->count ? typed->items[typed->count - 1] : first;
    if (equal(previous, "--device")) {
        puts("auto\ngpu\ncpu");
        return;
    }
    if (equal(previous, "assignment")) puts("new\ncheck\nhandout");
    if (equal(previous, "completion")) puts("bash\nzsh");
    if (equal(first, "help")) print_lessons();
    for (const Exercise *exercise = all_exercises(); exercise->name; exercise++)
        if (is_one_of(first, "grade hint learn")) puts(exercise->name);
    if (lesson_named(first)) print_for_lesson(lesson_named(first), previous);
    for (const Command *const *command = commands; *command; command++) {
        const char *name = (*command)->name, *ending = strchr(name, '.');
        if (equal(first, "help") && !ending) puts(name);
        if (ending ? ends_with(first, ending) : equal(first, name))
            print_options_in((*command)->help);
    }
}

static int completion(const List *words) {
    const char *shell = words->count ? words->items[0] : "";
    const List typed = list_from(words, 1);
    if (equal(shell, "--"))
        print_words(&typed);
    else if (equal(shell, "bash") && !typed.count)
        fputs(contents_of(format("%s/share/bash-completion/completions/ladder", own_prefix())),
              stdout);
    else if (equal(shell, "zsh") && !typed.count)
        fputs(contents_of(format("%s/share/zsh/site-functions/_ladder", own_prefix())), stdout);
    else
        refuse_with_help(&completion_command);
    return EXIT_SUCCESS;
}

const Command completion_command = {
    "completion", "bash|zsh", "prints the script by which Tab completes this command",
    "Add one of these to ~/.bashrc, or to ~/.zshrc after compinit:\n\n"
    "  eval \"$(ladder completion bash)\"\n  eval \"$(ladder completion zsh)\"\n",
    completion};
