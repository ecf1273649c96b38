// The commands of `ladder`, each in a file of its own. main.c has the table of them.
// Each takes the words after its name, and returns the exit status.
#ifndef LADDER_COMMANDS_H
#define LADDER_COMMANDS_H

#include <stdio.h>

#include "toolchain/support/exercises.h"

typedef struct Command {
    const char *name, *arguments, *summary;
    const char *help; // `ladder` in it is shown as the user typed it
    int (*run)(const List *words);
} Command;

extern const Command assignment_command, card_command, cmake_command, completion_command,
    doctor_command, editor_command, exec_command, further_command, grade_command, hint_command,
    init_command, learn_command, make_command;

// These have no word of their own: a file's name chooses them.
extern const Command program_command, script_command;

extern const Command *const *commands; // main.c's table. The last is null

int run_the_seven(const List *words);
int run_lesson(const Lesson *lesson, const List *words);
int run_drill(const Exercise *drill, const List *words);

void print_usage(FILE *to);
const char *help_of(const Command *command);

// Prints its help, and exits with status 2.
_Noreturn void refuse_with_help(const Command *command);

#endif
