#include "tokens.h"

#include <stdlib.h>
#include <string.h>

// Skips a directive. A line marker, `# 12 "file.cu"`, sets the place of the line after it.
static const char *past_directive(const char *hash, Token *place) {
    const Lexeme number = lex_code(hash + 1), file = lex_code(number.end);
    if (number.kind == LEX_NUMBER && file.kind == LEX_STRING && file.end - file.start >= 2) {
        place->line = (int)(strtoul(number.start, NULL, 10) & 0x3FFFFFFF) - 1;
        place->file = format("%.*s", (int)(file.end - file.start), file.start);
    }
    Lexeme rest = lex(hash);
    while (rest.kind != LEX_NEWLINE && rest.kind != LEX_END)
        rest = lex(rest.end);
    return rest.start;
}

// Counts the tokens, and stores them if there is anywhere to.
static int scan(const char *at, Token *tokens) {
    Token token = {.lexeme = {LEX_END, at, at}, .line = 1, .file = "\"\""};
    int count = 0;
    if (tokens) tokens[count] = token;
    count++;
    for (bool line_is_fresh = true;;) {
        if (line_is_fresh && *at == '#') at = past_directive(at, &token);
        token.lexeme = lex(at);
        const LexemeKind kind = token.lexeme.kind;
        if (kind != LEX_SPACE && kind != LEX_NEWLINE && kind != LEX_COMMENT) {
            token.partner = count;
            if (tokens) tokens[count] = token;
            count++;
        }
        if (kind == LEX_END) return count;
        if (kind != LEX_SPACE) line_is_fresh = kind == LEX_NEWLINE;
        for (; at < token.lexeme.end; at++)
            token.line += *at == '\n';
    }
}

// A bracket without a partner is left for the compiler to report.
static void pair_brackets(Tokens *tokens) {
    int *open = scratch((size_t)tokens->count * sizeof *open), depth = 0;
    for (int i = 0; i < tokens->count; i++) {
        if (TOKEN_IS_ANY(&tokens->at[i], "(", "[", "{")) {
            open[depth++] = i;
        } else if (depth > 0 && TOKEN_IS_ANY(&tokens->at[i], ")", "]", "}")) {
            tokens->at[i].partner = open[--depth];
            tokens->at[open[depth]].partner = i;
        }
    }
}

Tokens tokens_read(const char *source) {
    Tokens tokens = {.source = source, .count = scan(source, NULL)};
    tokens.at = scratch((size_t)tokens.count * sizeof *tokens.at);
    scan(source, tokens.at);
    pair_brackets(&tokens);
    return tokens;
}

Text tokens_write(const Tokens *tokens) {
    Text text = {0};
    const char *copied = tokens->source;
    for (const Token *token = tokens->at; token < tokens->at + tokens->count; token++) {
        const Lexeme lexeme = token->lexeme;
        text_add(&text, copied, (size_t)(lexeme.start - copied));
        if (token->before) text_add_string(&text, token->before);
        if (token->replacement)
            text_add_string(&text, token->replacement);
        else
            text_add(&text, lexeme.start, (size_t)(lexeme.end - lexeme.start));
        if (token->after) text_add_string(&text, token->after);
        copied = lexeme.end;
    }
    return text;
}

bool token_is(const Token *token, const char *spelling) {
    return lexeme_is(token->lexeme, spelling);
}

bool token_is_any(const Token *token, const char *const *spellings) {
    while (*spellings && !token_is(token, *spellings))
        spellings++;
    return *spellings != NULL;
}

bool token_closes(const Token *token) {
    return token->lexeme.kind == LEX_END || TOKEN_IS_ANY(token, ")", "]", "}");
}

const char *tokens_spell(const Tokens *tokens, int first, int last) {
    Text text = {0};
    text_add_string(&text, "");
    for (int i = first; i <= last; i++) {
        const Lexeme lexeme = tokens->at[i].lexeme;
        if (i > first && tokens->at[i - 1].lexeme.end != lexeme.start) text_add_string(&text, " ");
        text_add(&text, lexeme.start, (size_t)(lexeme.end - lexeme.start));
    }
    return text.bytes;
}

void tokens_erase(Tokens *tokens, int first, int last) {
    for (int i = first; i <= last; i++)
        tokens->at[i].replacement = "";
}

const char *token_place(const Token *token) {
    Text file = {0};
    text_add_string(&file, "");
    for (const char *at = token->file + 1; at[0] && at[1]; at++) {
        if (at[0] == '\\' && at[2]) at++;
        text_add(&file, at, 1);
    }
    return format("%s:%d", file.bytes, token->line);
}
