#include "accepted_lines.h"

#include <string.h>

#include "support/modules.h"

typedef struct AcceptedLine {
    const char *place, *words;
} AcceptedLine;

static ARRAY_OF(AcceptedLine) lines;
static bool is_ignored;

void emu_accept_line(const char *place, const char *words) {
    module_add(CALLER);
    *APPEND(lines) = (AcceptedLine){place, words};
}

bool accepted_lines_exist(void) {
    return !is_ignored && lines.count > 0;
}

bool accepted_lines_have(const char *place, const char *fault) {
    FOR_EACH (line, lines)
        if (strcmp(line->place, basename(place)) == 0 && strstr(fault, line->words)) return true;
    return false;
}

void accepted_lines_ignore(void) {
    is_ignored = true;
}
