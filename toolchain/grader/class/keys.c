#include "keys.h"

#include <ctype.h>
#include <dlfcn.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

// A Mac stores é as e and an accent. libunistring, which apt and dnf bring with them, joins the
// two and folds the letter case. It is loaded so that a build needs no headers for it.
static const char *folded(const char *text) {
    static void *library;
    if (!library)
        library = dlopen("libunistring.so.5", RTLD_NOW) ?: dlopen("libunistring.so.2", RTLD_NOW);
    if (!library) fail(EXIT_USAGE, "matching the name %s needs libunistring. Install it.", text);
    char *(*casefold)(const char *, size_t, const char *, void *, char *, size_t *);
    *(void **)&casefold = dlsym(library, "u8_casefold");
    size_t length = 0;
    char *bytes = casefold(text, strlen(text), NULL, dlsym(library, "uninorm_nfc"), NULL, &length);
    const char *result = bytes ? format("%.*s", (int)length, bytes) : text;
    free(bytes);
    return result;
}

static bool is_ascii(const char *text) {
    while (*text && isascii(*text))
        text++;
    return !*text;
}

const char *key_of(const char *text) {
    if (!is_ascii(text)) text = folded(text);
    if (starts_with(text, "Participant ")) text += strlen("Participant ");
    const bool has_decimals = fnmatch("+([0-9,. ])[.,]0?(0)", text, FNM_EXTMATCH) == 0;
    const char *end = text + strlen(text);
    while (has_decimals && !strchr(".,", *--end)) {
    }
    Text key = text_from("");
    for (; text < end; text++)
        if ((isalnum((unsigned char)*text) || !isascii(*text)) && (key.length || *text != '0'))
            text_add(&key, &(char){(char)tolower((unsigned char)*text)}, 1);
    return key.bytes;
}

size_t edit_distance(const char *a, const char *b) {
    const size_t length = strlen(b);
    size_t *row = scratch((length + 1) * sizeof *row);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t changed = diagonal + (*a != b[j - 1]),
                         added = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = changed < added ? changed : added;
        }
    }
    return row[length];
}
