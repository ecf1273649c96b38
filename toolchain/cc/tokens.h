// Preprocessed source as tokens with their brackets paired, and edits that keep every line's
// number.
#ifndef CC_TOKENS_H
#define CC_TOKENS_H

#include "lexer.h"
#include "text.h"

typedef struct Token {
    Lexeme lexeme;
    int partner; // the other bracket of a pair; for any other token, itself
    int line;
    const char *file;                         // as a string literal
    const char *before, *replacement, *after; // edits, or null
} Token;

// The first and the last are empty, so every real token has two neighbours.
typedef struct Tokens {
    const char *source;
    Token *at;
    int count;
} Tokens;

Tokens tokens_read(const char *source);
Text tokens_write(const Tokens *tokens);

bool token_is(const Token *token, const char *spelling);
bool token_is_any(const Token *token, const char *const *spellings);
#define TOKEN_IS_ANY(token, ...) token_is_any(token, (const char *const[]){__VA_ARGS__, NULL})

// Whether no statement can run on through this token: an end of the text, or a closing bracket.
bool token_closes(const Token *token);

// Tokens `first` to `last` on one line.
const char *tokens_spell(const Tokens *tokens, int first, int last);
void tokens_erase(Tokens *tokens, int first, int last);

// "file:line"
const char *token_place(const Token *token);

#endif
