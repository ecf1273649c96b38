#include "escape.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { REPLACEMENT = 0xFFFD };

// Reads one character, and returns its length. A byte that starts none stands for REPLACEMENT.
static size_t decode(const unsigned char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const size_t length = *text < 0x80   ? 1
                          : *text < 0xC0 ? 0
                          : *text < 0xE0 ? 2
                          : *text < 0xF0 ? 3
                          : *text < 0xF8 ? 4
                                         : 0;
    size_t read = 1;
    *code = length == 1 ? *text : *text & (0xFFu >> (length + 1));
    for (; read < length && (text[read] & 0xC0) == 0x80; read++)
        *code = *code << 6 | (text[read] & 0x3F);
    if (read == length && *code >= least[length] && *code <= 0x10FFFF &&
        (*code < 0xD800 || *code > 0xDFFF))
        return length;
    *code = REPLACEMENT;
    return 1;
}

// Control characters, those that turn the writing round, and those that XML forbids.
static bool is_unsafe(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0) || (code >= 0x202A && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || (code >= REPLACEMENT && code <= 0xFFFF);
}

static const char *spelling_of(uint32_t code, Format format) {
    if (code == '\n')
        return format == AS_JSON    ? "\\n"
               : format == AS_XML   ? "&#10;"
               : format == AS_LINES ? "\n"
                                    : " ";
    if (code == '\t') return " ";
    if (is_unsafe(code)) return "\xEF\xBF\xBD";
    if (format == AS_JSON) return code == '"' ? "\\\"" : code == '\\' ? "\\\\" : NULL;
    if (format == AS_CSV) return code == '"' ? "\"\"" : NULL;
    if (format == AS_XML)
        return code == '"'   ? "&quot;"
               : code == '<' ? "&lt;"
               : code == '>' ? "&gt;"
               : code == '&' ? "&amp;"
                             : NULL;
    return NULL;
}

void write_as(FILE *file, Format format, const char *text) {
    const bool is_quoted = format == AS_JSON || format == AS_CSV;
    const char first = text[strspn(text, " \t\n")];
    if (is_quoted) fputc('"', file);
    if (format == AS_CSV && first && strchr("=+-@", first))
        fputc('\'', file); // or a spreadsheet would run it
    while (*text) {
        uint32_t code;
        const size_t length = decode((const unsigned char *)text, &code);
        const char *spelling = spelling_of(code, format);
        fwrite(spelling ? spelling : text, 1, spelling ? strlen(spelling) : length, file);
        text += length;
    }
    if (is_quoted) fputc('"', file);
}
