#include "console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MAX_PROGRESS_WIDTH = 78 };

static int progress_width;

static void say(const char *format, va_list arguments) {
    console_progress_done();
    fflush(stdout);
    fprintf(stderr, "%s: ", program_invocation_short_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void console_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void console_fail(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    exit(status);
}

void console_progress(const char *format, ...) {
    if (!isatty(STDERR_FILENO)) return;
    char line[MAX_PROGRESS_WIDTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    console_progress_done();
    progress_width = fprintf(stderr, "%s\r", line) - 1;
}

void console_progress_done(void) {
    if (progress_width > 0) fprintf(stderr, "%*s\r", progress_width, "");
    progress_width = 0;
}

double console_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
