#include "escape.h"

#include <string.h>

// Of the character that starts here, or 0 if it is not well formed.
static size_t utf8_length(const unsigned char *at) {
    const size_t length = *at < 0xC2 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : *at < 0xF5 ? 4 : 0;
    for (size_t i = 1; i < length; i++)
        if ((at[i] & 0xC0) != 0x80) return 0;
    if (length < 3) return length;
    const unsigned start = (unsigned)at[0] << 8 | at[1];
    const int is_overlong =
        (start >= 0xE080 && start < 0xE0A0) || (start >= 0xF080 && start < 0xF090);
    return is_overlong || (start >= 0xEDA0 && start < 0xEE00) || start >= 0xF490 ? 0 : length;
}

void write_escaped(FILE *file, const char *text, Escaping escaping) {
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const size_t length = *at < 0x80 ? 1 : utf8_length(at);
        if (length == 0)
            fputs("\xEF\xBF\xBD", file);
        else if (escaping == FOR_JSON && (*at < ' ' || *at == '"' || *at == '\\'))
            fprintf(file, "\\u%04x", *at);
        else if (escaping == FOR_HTML && strchr("<>&\"'", *at))
            fprintf(file, "&#%d;", *at);
        else if (*at >= ' ' || *at == '\t')
            fwrite(at, 1, length, file);
        at += length ? length : 1;
    }
}
