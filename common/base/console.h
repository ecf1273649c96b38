// Messages for the person at the terminal. All go to standard error.
#ifndef LADDER_CONSOLE_H
#define LADDER_CONSOLE_H

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

enum { EXIT_BAD_USAGE = 2, EXIT_NO_GPU = 3 };

// One line, after the program's name.
void console_note(const char *format, ...) PRINTF_LIKE(1);
__attribute__((noreturn)) void console_fail(int status, const char *format, ...) PRINTF_LIKE(2);

// A line that the next one replaces, shown only at a terminal.
void console_progress(const char *format, ...) PRINTF_LIKE(1);
void console_progress_done(void);

// On a clock that never steps back.
double console_seconds(void);

#endif
