#include "messages.h"

#include <stdlib.h>
#include <string.h>

#include "toolchain/support/text.h"

static const char OUR_HEADERS[] = "/toolchain/emulator/include/";

// After the bracket that closes the one at `open`. Null if none does.
static const char *after_brackets(const char *open, char close) {
    int depth = 0;
    for (const char *at = open; *at; at++)
        if ((depth += (*at == *open) - (*at == close)) == 0) return at + 1;
    return NULL;
}

static const char *replaced(const char *line, const char *start, const char *end, const char *by) {
    return format("%.*s%s%s", (int)(start - line), line, by, end);
}

// emu::Parameter<int> is an int, and a kernel's body has become a member of a struct within it.
static const char *with_cudas_names(const char *line) {
    static const char *const wrappers[] = {"emu::Parameter<", "emu::Shuffled<"};
    static const char body[] = "::emu_kernel::run(", member[] = "In static member function";
    const char *start = strstr(line, body), *end;
    if (start && (end = after_brackets(start + strlen(body) - 1, ')'))) {
        line = replaced(line, start, end, "");
        if ((start = strstr(line, member)))
            line = replaced(line, start, start + strlen(member), "In kernel");
        if ((start = strstr(line, "static void ")))
            line = replaced(line, start, start + strlen("static void "), "");
    }
    for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
        const size_t length = strlen(wrappers[i]);
        while ((start = strstr(line, wrappers[i])) &&
               (end = after_brackets(start + length - 1, '>')))
            line = replaced(line, start, end,
                            trimmed(start + length, (size_t)(end - 1 - start) - length));
    }
    return line;
}

// The line that a message such as "a.cu:7:3: error: ..." is about. Null if it cannot be read.
static const char *source_line_for(const char *message) {
    const char *colon = strchr(message, ':'),
               *text = contents_of(format("%.*s", (int)(colon - message), message));
    for (long line = strtol(colon + 1, NULL, 10); text && line > 1; line--)
        text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
    return text && *text ? up_to(text, "\r\n") : NULL;
}

static bool is_diagnosis(const char *line) {
    return *line != ' ' &&
           (strstr(line, ": error: ") || strstr(line, ": warning: ") || strstr(line, ": note: "));
}

// A line of source, or the marks under it. gcc's have a margin, and clang's come as a pair.
static size_t length_of_quote(const List *lines, size_t first) {
    size_t end = first;
    while (end < lines->count && *lines->items[end] == ' ' &&
           lines->items[end][strspn(lines->items[end], " 0123456789+")] == '|')
        end++;
    const char *marks = first + 1 < lines->count ? lines->items[first + 1] : "";
    if (end > first || !strchr(marks, '^') || marks[strspn(marks, " ~^")]) return end - first;
    return 2;
}

// The marks would be under the wrong columns of a line that was rewritten.
static void add_quote(Text *text, const List *lines, size_t first, size_t count) {
    const char *message = lines->items[first - 1], *own = source_line_for(message);
    if (strstr(message, OUR_HEADERS)) return;
    const char *quote = lines->items[first], *margin = quote + strspn(quote, " 0123456789");
    if (*margin == '|') quote = margin + 1;
    if (own &&
        (strstr(own, "<<<") || !equal(trimmed(quote, strlen(quote)), trimmed(own, strlen(own))))) {
        TEXT_PRINT(text, "%5ld | %s\n", strtol(strchr(message, ':') + 1, NULL, 10), own);
        return;
    }
    for (size_t i = first; i < first + count; i++)
        TEXT_PRINT(text, "%s\n", with_cudas_names(lines->items[i]));
}

const char *messages_in_cudas_terms(const char *messages) {
    const List lines = split(messages, "\n");
    Text text = text_from("");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const bool is_include = starts_with(line, "In file included from ") ||
                                (*line == ' ' && starts_with(line + strspn(line, " "), "from "));
        if (is_include && (strstr(line, OUR_HEADERS) || strstr(line, "<command-line>"))) continue;
        TEXT_PRINT(&text, "%s\n", with_cudas_names(line));
        const size_t quoted = is_diagnosis(line) ? length_of_quote(&lines, i + 1) : 0;
        if (quoted) add_quote(&text, &lines, i + 1, quoted);
        i += quoted;
    }
    return text.bytes;
}
