#include "accepted_lines.h"

#include <string.h>

// ladder-cc adds two strings for each comment: "name.cu:12", and the words in its brackets.
__attribute__((section("emu_accepted"), used)) static const char none[] = "\0";
extern const char __start_emu_accepted[], __stop_emu_accepted[];

static bool is_ignored;

bool accepted_lines_exist(void) {
    return !is_ignored && (size_t)(__stop_emu_accepted - __start_emu_accepted) > sizeof none;
}

bool accepted_lines_have(const char *place, const char *fault) {
    for (const char *at = __start_emu_accepted; at < __stop_emu_accepted; at++) {
        if (!*at) continue;
        const char *words = at + strlen(at) + 1;
        if (strcmp(at, basename(place)) == 0 && strstr(fault, words)) return true;
        at = words + strlen(words);
    }
    return false;
}

void accepted_lines_ignore(void) {
    is_ignored = true;
}
