// Reads UTF-8, UTF-16 and Windows-1252, with iconv.
#ifndef LADDER_ENCODING_H
#define LADDER_ENCODING_H

#include <stddef.h>
#include <stdint.h>

typedef struct Character {
    uint32_t code;
    size_t bytes; // 0 if the text does not start with valid UTF-8
} Character;

// The first character of text that ends with a zero.
Character utf8_first(const char *text);

// Returns null unless the bytes are UTF-16. Otherwise returns the same text in UTF-8, from malloc
// and with a zero after it, and sets *length to its length.
char *utf16_to_utf8(const char *bytes, size_t *length);

// The same for Windows-1252, in which Excel saves plain CSV. Returns null if the bytes are UTF-8.
char *windows_to_utf8(const char *bytes, size_t *length);

#endif
