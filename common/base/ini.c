#include "ini.h"

#include <ctype.h>
#include <string.h>

char *trim(char *text) {
    for (char *end = text + strlen(text); end > text && isspace((unsigned char)end[-1]);)
        *--end = '\0';
    return text + strspn(text, " \t");
}

// A comment starts at a # that has a space or nothing on each side, so `Lab #1` is a value.
static char *without_comment(char *line) {
    if (*line == '#' || *line == ';') *line = '\0';
    for (char *at = line; (at = strchr(at, '#')); at++)
        if (isspace((unsigned char)at[-1]) && strchr(" \t", at[1])) {
            *at = '\0';
            break;
        }
    return trim(line);
}

// "text" or [text], as text. Null if it is not within those marks.
static char *within(char *text, char opening, char closing) {
    char *end = *text == opening ? strchr(text + 1, closing) : NULL;
    if (opening == '[' && end) end = strrchr(text, closing);
    if (!end || end[1]) return NULL;
    *end = '\0';
    return trim(text + 1);
}

bool ini_next(char **text, IniLine *line) {
    while (*text) {
        char *rest = without_comment(trim(strsep(text, "\n")));
        *line = (IniLine){.number = line->number + 1};
        if (!*rest) continue;
        if ((line->section = within(rest, '[', ']'))) return true;
        line->key = trim(strsep(&rest, "="));
        for (char *letter = line->key; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        if (rest) line->value = within(rest = trim(rest), '"', '"') ?: rest;
        return true;
    }
    return false;
}
