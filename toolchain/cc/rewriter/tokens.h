// Preprocessed source as tokens with their brackets paired, and edits that keep every line's
// number.
#ifndef CC_TOKENS_H
#define CC_TOKENS_H

#include "toolchain/support/lexer.h"
#include "toolchain/support/text.h"

typedef struct Token {
    Lexeme lexeme;
    int partner; // the other bracket of a pair; for any other token, itself
    int line;
    bool is_system;
    const char *file;                         // as a string literal
    const char *before, *replacement, *after; // edits, or null
} Token;

// The first and the last are empty, and so are a few beyond them: any token has neighbours.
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

// Whether an operator of several characters, such as "->", starts at this token.
bool token_starts(const Token *token, const char *spelling);
bool token_is_triple(const Token *token, const char *bracket);

// A word that is no keyword of a statement.
bool token_is_name(const Token *token);

// Whether this word is followed by brackets that are no parameter list, as `alignas` is.
bool token_is_decoration(const Token *word);

// 1 if it opens a template's arguments, -1 if it closes them, and 0 for a shift, <= or anything
// else.
int token_angle(const Token *token);

// The `=` of an assignment such as += whose operator starts at `i`, or 0.
int token_assignment_at(const Token *at, int i);

// By the file that it is in: the emulator's headers, or neither those nor the system's.
bool token_is_ours(const Token *token);
bool token_is_users(const Token *token);

const char *token_text(const Token *token);

// Each adds to an edit on its outer side.
void token_put_before(Token *token, const char *text);
void token_put_after(Token *token, const char *text);

// The next semicolon at this depth, or else the bracket that closes it.
int tokens_statement_end(const Tokens *tokens, int from);

// Whether no statement can run on through this token: an end of the text, or a closing bracket.
bool token_closes(const Token *token);

// Tokens `first` to `last` on one line.
const char *tokens_spell(const Tokens *tokens, int first, int last);
void tokens_erase(Tokens *tokens, int first, int last);

// "file:line"
const char *token_place(const Token *token);

#endif
