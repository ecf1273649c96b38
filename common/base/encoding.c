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
static const char *utf16_name(const char *bytes) {
    if (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1])) return "UTF-16LE";
    return memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1]) ? "UTF-16BE" : NULL;
}

static char *to_utf8(const char *name, const char *bytes, size_t *length) {
    iconv_t decoder = name ? iconv_open("UTF-8//IGNORE", name) : (iconv_t)-1;
    if (decoder == (iconv_t)-1) return NULL;
    size_t left = *length, room = 3 * left;
    char *text = calloc(room + 1, 1), *from = (char *)bytes, *to = text;
    if (text) iconv(decoder, &from, &left, &to, &room);
    if (text) *length = (size_t)(to - text);
    iconv_close(decoder);
    return text;
}

char *utf16_to_utf8(const char *bytes, size_t *length) {
    return to_utf8(*length < 2 ? NULL : utf16_name(bytes), bytes, length);
}

char *windows_to_utf8(const char *bytes, size_t *length) {
    const char *at = bytes;
    while (*at && utf8_first(at).bytes)
        at += utf8_first(at).bytes;
    return to_utf8(*at ? "WINDOWS-1252" : NULL, bytes, length);
}
