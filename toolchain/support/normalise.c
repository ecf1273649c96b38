#include "normalise.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/encoding.h"
#include "lexer.h"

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

typedef struct Normaliser {
    Normalised result;
    const char *path;
    size_t line;
} Normaliser;

// Normalises one character outside strings and comments, and returns what follows it.
static const char *normalise_character(Normaliser *normaliser, const char *at) {
    Character character = utf8_first(at);
    const bool is_utf8 = character.bytes > 0;
    if (!is_utf8) // Latin-1, or GBK's wide space
        character = starts_with(at, "\xA1\xA1") ? (Character){0x3000, 2}
                                                : (Character){(unsigned char)*at, 1};

    Normalised *result = &normaliser->result;
    const char *space = plain_space(character.code);
    if (space) {
        text_add_string(&result->text, space);
        if (!result->note)
            result->note =
                format("%s:%zu: note: non-breaking or invisible spaces, here and perhaps "
                       "below, are read as plain ones. The file is unchanged.\n",
                       normaliser->path, normaliser->line);
        return at + character.bytes;
    }
    text_add(&result->text, at, character.bytes);
    if (!result->suspect) {
        const char *cause = is_utf8 ? lookalike(character.code)
                                    : "a byte that is not UTF-8, perhaps a curly quote; retype it";
        if (cause)
            result->suspect = format("%s:%zu: note: this line has %s\n", normaliser->path,
                                     normaliser->line, cause);
    }
    return at + character.bytes;
}

// Bytes of another encoding vanish from a comment, and keep their values in a string.
static void normalise_prose(Text *text, Lexeme lexeme) {
    const bool in_comment = lexeme.kind == LEX_COMMENT;
    for (const char *at = lexeme.start; at < lexeme.end;) {
        const size_t bytes = utf8_first(at).bytes;
        if (in_comment && *at == '\\' && (unsigned char)at[-1] >= 0x80)
            text_add_string(text, "?");
        else if (bytes == 0)
            text_add_string(text, in_comment ? "?" : format("\\%03o", (unsigned char)*at));
        else
            text_add(text, at, bytes);
        at += bytes ? bytes : 1;
    }
}

// Such as %%writefile or !nvcc, which a cell that is copied from a notebook brings with it.
static bool is_notebook_command(const char *line) {
    return starts_with(line, "%%") || starts_with(line, "!nvcc ") || starts_with(line, "!./");
}

Normalised normalise(const char *path, Text original) {
    char *decoded = text_from_bytes(original.bytes, original.length, KEPT_AS_THEY_ARE);
    if (!decoded)
        return (Normalised){.refusal = "it holds zero bytes, so it is not text in UTF-8 or UTF-16. "
                                       "Save it as plain text, in UTF-8"};
    const size_t length = strlen(decoded) - ends_with(decoded, "\x1A"); // which ends a DOS file
    const char *at = format("%.*s\n", (int)length, decoded);
    free(decoded);
    if (starts_with(at, "{\\rtf"))
        return (Normalised){.refusal = "it is rich text (RTF). Save it as plain text"};

    Normaliser normaliser = {.path = path, .line = 1};
    while (*at) {
        if ((unsigned char)*at >= 0x80) {
            at = normalise_character(&normaliser, at);
            continue;
        }
        const Text *so_far = &normaliser.result.text;
        if ((!so_far->length || so_far->bytes[so_far->length - 1] == '\n') &&
            is_notebook_command(at))
            at += strcspn(at, "\n");
        const Lexeme lexeme = lex(at);
        if (lexeme.kind == LEX_COMMENT || lexeme.kind == LEX_STRING)
            normalise_prose(&normaliser.result.text, lexeme);
        else
            text_add(&normaliser.result.text, at, (size_t)(lexeme.end - at));
        for (; at < lexeme.end; at++)
            normaliser.line += *at == '\n';
    }
    return normaliser.result;
}
