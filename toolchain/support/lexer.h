// Cuts C++ source into just enough tokens to tell code from strings and comments.
#ifndef SUPPORT_LEXER_H
#define SUPPORT_LEXER_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef enum LexemeKind {
    LEX_END,
    LEX_SPACE,
    LEX_NEWLINE,
    LEX_COMMENT,
    LEX_WORD,
    LEX_NUMBER,
    LEX_STRING, // or a character constant
    LEX_RAW_STRING,
    LEX_SYMBOL, // always one byte, so <<< is three, however it is spaced
} LexemeKind;

typedef struct Lexeme {
    LexemeKind kind;
    const char *start, *end;
} Lexeme;

// Reads the lexeme at `start`, in text that ends with a zero.
Lexeme lex(const char *start);

// The same, past any spaces and comments.
Lexeme lex_code(const char *start);

// Inline, since every pass asks this of every token, and the first byte nearly always settles it.
static inline bool lexeme_is(Lexeme lexeme, const char *spelling) {
    const size_t length = (size_t)(lexeme.end - lexeme.start);
    return *lexeme.start == *spelling && strlen(spelling) == length &&
           memcmp(lexeme.start, spelling, length) == 0;
}

#endif
