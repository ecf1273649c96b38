#include "ini.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "toolchain/support/normalise.h"

enum { MOST_BYTES = 1 << 20 };

char *trimmed(const char *start, size_t length) {
    while (length && isspace((unsigned char)start[length - 1]))
        length--;
    const size_t blanks = length ? strspn(start, " \t") : 0;
    return format("%.*s", (int)(length - blanks), start + blanks);
}

// A comment starts at a # that has a space or nothing on each side, or that starts the line.
static size_t length_without_comment(const char *line) {
    size_t at = 0;
    while (line[at] && line[at] != '\n' &&
           !(line[at] == '#' &&
             (at == strspn(line, " \t") ||
              (isspace((unsigned char)line[at - 1]) && strchr(" \t\n", line[at + 1])))))
        at++;
    return at;
}

static IniLine line_from(const char *place, const char *text) {
    IniLine line = {.place = place};
    if (*text == '[' && ends_with(text, "]")) {
        line.section = trimmed(text + 1, strlen(text) - 2);
        return line;
    }
    const char *equals = strchr(text, '=');
    if (!equals) REFUSE(&line, "give KEY = VALUE, a [section], or a comment after #");
    char *key = trimmed(text, (size_t)(equals - text));
    for (char *letter = key; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const char *value = trimmed(equals + 1, strlen(equals + 1));
    if (*value == '"' && strchr(value + 1, '"') == value + strlen(value) - 1)
        value = trimmed(value + 1, strlen(value) - 2);
    return (IniLine){place, NULL, key, value};
}

const IniLine *ini_read(const char *path) {
    Text saved = {0};
    if (!text_read(&saved, path, MOST_BYTES))
        fail(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    const Normalised normalised = normalise(path, saved);
    if (normalised.refusal) fail(EXIT_USAGE, "cannot read %s: %s", path, normalised.refusal);
    IniLine *lines = NULL;
    size_t count = 0, capacity = 0, number = 0;
    for (const char *at = normalised.text.bytes;; at += strcspn(at, "\n"), at += *at == '\n') {
        lines = scratch_grow(lines, &capacity, count + 1, sizeof *lines);
        if (!*at) return lines;
        const char *text = trimmed(at, length_without_comment(at));
        number++;
        if (*text && *text != ';') lines[count++] = line_from(format("%s:%zu", path, number), text);
    }
}
