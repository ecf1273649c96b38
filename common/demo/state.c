#include "state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Run demo_run;

void demo_refuse(const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    console_fail(EXIT_BAD_USAGE, "%s", message);
}

bool demo_will_run(const char *kernel) {
    for (int i = 0; i < demo_run.row_count; i++)
        if (strcmp(demo_run.rows[i].kernel->name, kernel) == 0)
            return demo_run.rows[i].status != SKIPPED;
    return false;
}
