#include "encoding.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { LONGEST_CHARACTER = 4, LAST_CODE = 0x10FFFF };

Character utf8_first(const char *text) {
    static iconv_t decoder;
    if ((unsigned char)*text < 0x80) return (Character){(unsigned char)*text, 1};
    if (!decoder) decoder = iconv_open("WCHAR_T", "UTF-8");
    wchar_t code = 0;
    char *from = (char *)text, *to = (char *)&code;
    size_t left = strnlen(text, LONGEST_CHARACTER), room = sizeof code;
    iconv(decoder, &from, &left, &to, &room);
    return (Character){(uint32_t)code, (uint32_t)code <= LAST_CODE ? (size_t)(from - text) : 0};
}

// With no byte-order mark, UTF-16 shows in the zero half of its first character.
static const char *encoding_of(const char *bytes, size_t length, OtherBytes others) {
    if (length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1])))
        return "UTF-16LE";
    if (length >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1])))
        return "UTF-16BE";
    while (others == AS_WINDOWS_1252 && *bytes && utf8_first(bytes).bytes)
        bytes += utf8_first(bytes).bytes;
    return others == AS_WINDOWS_1252 && *bytes ? "WINDOWS-1252" : NULL;
}

char *text_from_bytes(const char *bytes, size_t length, OtherBytes others) {
    const char *encoding = encoding_of(bytes, length, others);
    size_t room = 3 * length;
    char *text = calloc(room + 1, 1), *end = text;
    if (!text) return NULL;
    if (encoding) {
        iconv_t decoder = iconv_open("UTF-8//IGNORE", encoding);
        iconv(decoder, (char **)&bytes, &length, &end, &room);
        iconv_close(decoder);
    } else {
        end = mempcpy(text, bytes, length);
    }
    if (text + strlen(text) != end) {
        free(text);
        return NULL;
    }
    end = text;
    for (const char *at = text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0); *at; at++)
        if (at[0] != '\r' || at[1] != '\n') *end++ = (char)(*at == '\r' ? '\n' : *at);
    *end = '\0';
    return text;
}
