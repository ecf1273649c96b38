// Runs other programs, never through a shell, and keeps the folder where a build's files go.
#ifndef SUPPORT_PROCESS_H
#define SUPPORT_PROCESS_H

#include <sys/types.h>

#include "text.h"

extern bool process_verbose;

// With all that is in it. It follows no link.
void remove_tree(const char *folder);

// Makes the folder, which is removed at exit or on a signal. Its path is safe in a shell.
void workspace_open(void);
void workspace_close(void);

// Exits with a message if the folder is full, since the compilers then have nowhere to say so.
void workspace_check_room(void);
void check_room(const char *folder, size_t megabytes);
_Noreturn void fail_for_room(const char *path);

const char *workspace_file(const char *name);

// nvcc pastes its arguments into shell commands, so it gets only words for which this holds.
bool is_shell_safe(const char *word);

// The word as it must be typed in a command.
const char *shell_word(const char *word);

// The line of a compiler's or a linker's messages that best says why it failed.
const char *first_error_in(const char *messages);

// The path of `name` on PATH, or null.
const char *find_program(const char *name);

bool process_run(const List *command);

// An exit status as a shell gives it, and what the command wrote to one descriptor.
typedef struct Captured {
    int status;
    const char *text;
} Captured;
Captured process_capture(const List *command, int descriptor);
const char *process_output(const List *command, int descriptor); // null if it failed

_Noreturn void process_become(const char *program, const List *arguments);

// Carries on in a second process, whose messages go to `log`. Returns 0 there, as fork does.
pid_t process_fork(const char *log);
bool process_succeeded(pid_t child);

#endif
