#include "escape.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "array.h"
#include "console.h"
#include "encoding.h"

enum { REPLACEMENT = 0xFFFD };

// Control characters, those that reverse the direction of writing, and those that XML forbids.
static bool is_unsafe(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0) || (code >= 0x202A && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || (code >= REPLACEMENT && code <= 0xFFFF);
}

static const char *spelling_of(uint32_t code, Format format) {
    if (format == AS_HTML && (code == '\n' || code == '\t')) return NULL;
    if (code == '\n')
        return format == AS_JSON    ? "\\n"
               : format == AS_XML   ? "&#10;"
               : format == AS_LINES ? "\n"
                                    : " ";
    if (code == '\t') return " ";
    if (is_unsafe(code)) return "\xEF\xBF\xBD";
    if (format == AS_JSON) return code == '"' ? "\\\"" : code == '\\' ? "\\\\" : NULL;
    if (format == AS_CSV) return code == '"' ? "\"\"" : NULL;
    if (format == AS_XML || format == AS_HTML)
        return code == '"'   ? "&quot;"
               : code == '<' ? "&lt;"
               : code == '>' ? "&gt;"
               : code == '&' ? "&amp;"
                             : NULL;
    return NULL;
}

void escape_write(FILE *file, Format format, const char *text) {
    const bool is_exact = format == AS_EXACT_JSON;
    if (is_exact) format = AS_JSON;
    const bool is_quoted = format == AS_JSON || format == AS_CSV;
    const char first = text[strspn(text, " \t\n")];
    if (is_quoted) fputc('"', file);
    if (format == AS_CSV && first && strchr("=+-@", first))
        fputc('\'', file); // or a spreadsheet would run it
    while (*text) {
        const Character character = utf8_first(text);
        const size_t length = character.bytes ? character.bytes : 1;
        const char *spelling = spelling_of(character.bytes ? character.code : REPLACEMENT, format);
        if (is_exact && character.bytes && is_unsafe(character.code))
            fprintf(file, "\\u%04x", (unsigned)character.code);
        else
            fwrite(spelling ? spelling : text, 1, spelling ? strlen(spelling) : length, file);
        text += length;
    }
    if (is_quoted) fputc('"', file);
}

const char *escaped(Format format, const char *text) {
    static char *recent[16];
    static size_t calls;
    char **slot = &recent[calls++ % COUNT_OF(recent)];
    free(*slot);
    size_t length;
    FILE *memory = open_memstream(slot, &length);
    if (memory) escape_write(memory, format, text);
    if (!memory || fclose(memory) != 0) console_fail(EXIT_FAILURE, "out of memory");
    return *slot;
}
