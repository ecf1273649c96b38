// What `ladder` says of itself, under the name that the user typed.
#include <stdlib.h>
#include <string.h>

#include "commands.h"

const Command *const *commands;

static const char *as_typed(const char *help) {
    Text text = {0};
    for (const char *word; (word = strstr(help, "ladder ")); help = word + strlen("ladder"))
        TEXT_PRINT(&text, "%.*s%s", (int)(word - help), help, typed_command());
    text_add_string(&text, help);
    return text.bytes;
}

const char *help_of(const Command *command) {
    return as_typed(
        format("Usage: ladder %s %s\n\n%s", command->name, command->arguments, command->help));
}

void refuse_with_help(const Command *command) {
    fputs(help_of(command), stderr);
    exit(EXIT_USAGE);
}

static void print_lessons(FILE *to, const char *title, bool are_further) {
    int column = fprintf(to, "%s", title);
    for (const Lesson *lesson = all_lessons(); lesson->name; lesson++) {
        if (lesson->is_further != are_further) continue;
        if (column + strlen(lesson->name) >= 80) column = fprintf(to, "\n%11s", "");
        column += fprintf(to, " %s", lesson->name);
    }
    fputc('\n', to);
}

void print_usage(FILE *to) {
    fprintf(to, "Usage: %s [COMMAND] [options]\n\n", typed_command());
    fprintf(to, "  %-14s%s\n", "(none)", "runs the seven examples, with one summary");
    fprintf(to, "  %-14s%s\n", "LESSON", "runs one lesson's ladder of kernels");
    fprintf(to, "  %-14s%s\n", "DRILL", "runs your answer to one, with its lesson's options");
    for (const Command *const *command = commands; *command; command++)
        fprintf(to, "  %-14s%s\n", (*command)->name, (*command)->summary);
    if (in_checkout)
        fprintf(to, "  %-14s%s\n  %-14s%s\n", "test, bench",
                "the tests, with ctest's options; the benchmark", "site",
                "builds the lessons and the manual into static pages");
    print_lessons(to, "\nThe seven: ", false);
    print_lessons(to, "Further:   ", true);
    fputs(as_typed("\nEach has more help, such as: ladder grade --help\n"), to);
    if (in_checkout)
        fputs(
            "Missing packages are installed with apt if you agree. --no-install never installs.\n",
            to);
}
