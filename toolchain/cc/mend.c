#include "mend.h"

#include <stdint.h>
#include <string.h>

#include "lexer.h"

typedef struct Character {
    uint32_t code;
    size_t bytes; // 0 if they are not UTF-8
} Character;

static Character read_utf8(const char *at) {
    const unsigned char lead = (unsigned char)*at;
    if (lead < 0x80) return (Character){lead, 1};
    if (lead < 0xC2 || lead > 0xF4) return (Character){0, 0};
    Character character = {.bytes = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4};
    character.code = lead & (0x7F >> character.bytes);
    for (size_t i = 1; i < character.bytes; i++) {
        if ((at[i] & 0xC0) != 0x80) return (Character){0, 0};
        character.code = character.code << 6 | (at[i] & 0x3F);
    }
    return character;
}

static void add_utf8(Text *text, uint32_t code) {
    const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    char bytes[4] = {(char)((trailing ? 0xFF80 >> trailing : 0) | code >> 6 * trailing)};
    for (int i = 1; i <= trailing; i++)
        bytes[i] = (char)(0x80 | (code >> 6 * (trailing - i) & 0x3F));
    text_add(text, bytes, (size_t)trailing + 1);
}

static Text from_utf16(Text original, bool big_endian) {
    const unsigned char *bytes = (const unsigned char *)original.bytes;
    Text text = {0};
    uint32_t high_half = 0;
    for (size_t i = 0; i + 1 < original.length; i += 2) {
        const uint32_t unit = (uint32_t)bytes[i + !big_endian] << 8 | bytes[i + big_endian];
        if (unit >> 10 == 0xD800 >> 10)
            high_half = unit & 0x3FF;
        else if (unit >> 10 == 0xDC00 >> 10)
            add_utf8(&text, 0x10000 + (high_half << 10 | (unit & 0x3FF)));
        else
            add_utf8(&text, unit);
    }
    text_add_string(&text, "");
    return text;
}

// Without a byte-order mark, UTF-16 shows in the zero half of the first character.
static Text without_utf16(Text original) {
    const char *bytes = original.bytes;
    if (original.length < 2) return original;
    if (starts_with(bytes, "\xFF\xFE") || (bytes[0] && !bytes[1]))
        return from_utf16(original, false);
    if (starts_with(bytes, "\xFE\xFF") || (!bytes[0] && bytes[1]))
        return from_utf16(original, true);
    return original;
}

static Text with_unix_lines(const char *at) {
    Text text = {0};
    if (starts_with(at, "\xEF\xBB\xBF")) at += 3;
    for (; *at; at++) {
        const bool ends_dos_file = at[0] == '\x1A' && !at[1];
        if (ends_dos_file || (at[0] == '\r' && at[1] == '\n')) continue;
        text_add(&text, *at == '\r' ? "\n" : at, 1);
    }
    text_add_string(&text, "\n");
    return text;
}

// What to put for a space that is not ASCII's, or null for any other character.
static const char *plain_space(uint32_t code) {
    if (code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000)
        return " ";
    return (code >= 0x200B && code <= 0x200F) || code == 0x2060 || code == 0xFEFF ? "" : NULL;
}

static const char *lookalike(uint32_t code) {
    if (code == 0x201C || code == 0x201D) return "a curly quote; type a straight \"";
    if (code == 0x2018 || code == 0x2019) return "a curly quote; type a straight '";
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212) return "a dash; type a minus sign, -";
    if (code > 0xFF00 && code < 0xFF5F)
        return format("a full-width character; type %c", (char)(code - 0xFF00 + ' '));
    return NULL;
}

typedef struct Mender {
    Mended result;
    const char *path;
    size_t line;
} Mender;

// Mends one character outside strings and comments, and returns what follows it.
static const char *mend_character(Mender *mender, const char *at) {
    Character character = read_utf8(at);
    const bool is_utf8 = character.bytes > 0;
    if (!is_utf8) // Latin-1, or GBK's wide space
        character = starts_with(at, "\xA1\xA1") ? (Character){0x3000, 2}
                                                : (Character){(unsigned char)*at, 1};

    Mended *result = &mender->result;
    const char *space = plain_space(character.code);
    if (space) {
        text_add_string(&result->text, space);
        if (!result->note)
            result->note =
                format("%s:%zu: note: non-breaking or invisible spaces, here and perhaps "
                       "below, are read as plain ones. The file is unchanged.\n",
                       mender->path, mender->line);
        return at + character.bytes;
    }
    text_add(&result->text, at, character.bytes);
    if (!result->suspect) {
        const char *cause = is_utf8 ? lookalike(character.code)
                                    : "a byte that is not UTF-8, perhaps a curly quote; retype it";
        if (cause)
            result->suspect =
                format("%s:%zu: note: this line has %s\n", mender->path, mender->line, cause);
    }
    return at + character.bytes;
}

// Bytes of another encoding vanish from a comment, and keep their values in a string.
static void mend_prose(Text *text, Lexeme lexeme) {
    const bool in_comment = lexeme.kind == LEX_COMMENT;
    for (const char *at = lexeme.start; at < lexeme.end;) {
        const size_t bytes = read_utf8(at).bytes;
        if (in_comment && *at == '\\' && (unsigned char)at[-1] >= 0x80)
            text_add_string(text, "?");
        else if (bytes == 0)
            text_add_string(text, in_comment ? "?" : format("\\%03o", (unsigned char)*at));
        else
            text_add(text, at, bytes);
        at += bytes ? bytes : 1;
    }
}

Mended mend(const char *path, Text original) {
    const Text decoded = without_utf16(original);
    if (strlen(decoded.bytes) != decoded.length)
        return (Mended){.refusal = "it holds zero bytes, so it is not text in UTF-8 or UTF-16. "
                                   "Save it as plain text, in UTF-8"};
    if (starts_with(decoded.bytes, "{\\rtf"))
        return (Mended){.refusal = "it is rich text (RTF). Save it as plain text"};

    Mender mender = {.path = path, .line = 1};
    for (const char *at = with_unix_lines(decoded.bytes).bytes; *at;) {
        if ((unsigned char)*at >= 0x80) {
            at = mend_character(&mender, at);
            continue;
        }
        const Lexeme lexeme = lex(at);
        if (lexeme.kind == LEX_COMMENT || lexeme.kind == LEX_STRING)
            mend_prose(&mender.result.text, lexeme);
        else
            text_add(&mender.result.text, at, (size_t)(lexeme.end - at));
        for (; at < lexeme.end; at++)
            mender.line += *at == '\n';
    }
    return mender.result;
}
