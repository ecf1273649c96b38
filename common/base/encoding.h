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

// What becomes of a file that is neither UTF-8 nor UTF-16. Excel saves plain CSV in Windows-1252.
typedef enum OtherBytes { KEPT_AS_THEY_ARE, AS_WINDOWS_1252 } OtherBytes;

// A file's bytes, which have a zero after them, as UTF-8 with \n for line ends and no byte-order
// mark. The result is from malloc. Null if the file holds a zero, and so is not text.
char *text_from_bytes(const char *bytes, size_t length, OtherBytes others);

#endif
