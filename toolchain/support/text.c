#include "text.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/ini.h"

typedef struct Allocation {
    struct Allocation *previous;
    max_align_t contents[];
} Allocation;

const char *program_name = "ladder-cc";
int failure_status = EXIT_NOT_BUILT;

static Allocation *latest;

char *make_printable(char *string) {
    for (char *at = string; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7F') *at = '?';
    return string;
}

static void say_with(const char *pattern, va_list arguments) {
    char message[8192];
    vsnprintf(message, sizeof message, pattern, arguments);
    fprintf(stderr, "%s: %s\n", program_name, make_printable(message));
}

void say(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    say_with(pattern, arguments);
    va_end(arguments);
}

void fail(int status, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    say_with(pattern, arguments);
    va_end(arguments);
    exit(status);
}

void *scratch(size_t bytes) {
    Allocation *allocation = calloc(1, sizeof *allocation + bytes);
    if (!allocation) fail(EXIT_NOT_BUILT, "out of memory");
    allocation->previous = latest;
    latest = allocation;
    return allocation->contents;
}

void scratch_release(void) {
    while (latest) {
        Allocation *previous = latest->previous;
        free(latest);
        latest = previous;
    }
}

void *grown(void *items, size_t *capacity, size_t needed, size_t item_bytes) {
    if (items && needed <= *capacity) return items;
    void *larger = scratch(2 * needed * item_bytes);
    if (items) memcpy(larger, items, *capacity * item_bytes);
    *capacity = 2 * needed;
    return larger;
}

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    const size_t bytes = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
    va_end(arguments);
    char *string = scratch(bytes);
    va_start(arguments, pattern);
    vsnprintf(string, bytes, pattern, arguments);
    va_end(arguments);
    return string;
}

bool equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool starts_with(const char *string, const char *start) {
    return strncmp(string, start, strlen(start)) == 0;
}

bool ends_with(const char *string, const char *end) {
    const size_t length = strlen(string), end_length = strlen(end);
    return length >= end_length && equal(string + length - end_length, end);
}

bool is_one_of(const char *word, const char *words) {
    const size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && strcspn(at, " ") == length) return true;
    return false;
}

char *trimmed(const char *start, size_t length) {
    return trim(format("%.*s", (int)length, start));
}

char *up_to(const char *string, const char *stops) {
    return format("%.*s", (int)strcspn(string, stops), string);
}

char *with_replaced(const char *string, const char *letters, char by) {
    char *copy = format("%s", string);
    for (char *at = copy; (at = strpbrk(at, letters));)
        *at++ = by;
    return copy;
}

const char *as_c_string(const char *string) {
    Text literal = {0};
    text_add_string(&literal, "\"");
    for (; *string; string++) {
        if ((unsigned char)*string < ' ' || *string == '"' || *string == '\\')
            text_add_string(&literal, format("\\%03o", *string));
        else
            text_add(&literal, string, 1);
    }
    text_add_string(&literal, "\"");
    return literal.bytes;
}

const char *directory_of(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) return ".";
    return slash == path ? "/" : format("%.*s", (int)(slash - path), path);
}

const char *full_path(const char *path) {
    return path ? realpath(path, scratch(PATH_MAX)) : NULL;
}

void text_add(Text *text, const char *bytes, size_t length) {
    text->bytes = grown(text->bytes, &text->capacity, text->length + length + 1, 1);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add_string(Text *text, const char *string) {
    text_add(text, string, strlen(string));
}

Text text_from(const char *string) {
    Text text = {0};
    text_add_string(&text, string);
    return text;
}

bool text_read(Text *text, const char *path, size_t limit) {
    text_add_string(text, "");
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    char chunk[1 << 16];
    while (text->length <= limit && !feof(file) && !ferror(file))
        text_add(text, chunk, fread(chunk, 1, sizeof chunk, file));
    const int error = ferror(file) ? errno : text->length > limit ? EFBIG : 0;
    fclose(file);
    errno = error;
    return error == 0;
}

Text read_or_fail(const char *path, size_t limit) {
    Text text = {0};
    if (!text_read(&text, path, limit))
        fail(failure_status, "cannot read %s: %s", path, strerror(errno));
    return text;
}

const char *contents_of(const char *path) {
    Text text = {0};
    text_read(&text, path, SIZE_MAX);
    return text.bytes;
}

void write_bytes(const char *path, const char *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    const bool written = file && fwrite(bytes, 1, length, file) == length;
    if (!file || fclose(file) != 0 || !written)
        fail(failure_status, "cannot write %s: %s", path, strerror(errno));
}

void write_file(const char *path, const char *contents) {
    write_bytes(path, contents, strlen(contents));
}

void list_add_each(List *list, const char *const *items) {
    for (; *items; items++) {
        list->items = grown(list->items, &list->capacity, list->count + 2, sizeof *items);
        list->items[list->count++] = *items;
    }
}

void list_add_list(List *list, const List *more) {
    if (more->count) list_add_each(list, more->items);
}

void list_add_words(List *list, const char *words, const char *separators) {
    while (*(words += strspn(words, separators))) {
        const size_t length = strcspn(words, separators);
        LIST_ADD(list, format("%.*s", (int)length, words));
        words += length;
    }
}

List list_of(const char *const *items) {
    List list = {0};
    list_add_each(&list, items);
    return list;
}

List split(const char *words, const char *separators) {
    List list = {0};
    list_add_words(&list, words, separators);
    return list;
}

List list_from(const List *list, size_t first) {
    return first < list->count ? list_of(list->items + first) : (List){0};
}

bool list_has(const List *list, const char *item) {
    for (size_t i = 0; i < list->count; i++)
        if (equal(list->items[i], item)) return true;
    return false;
}
