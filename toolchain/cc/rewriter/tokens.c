#include "tokens.h"

#include <stdlib.h>
#include <string.h>

enum { MARGIN = 8 };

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
    if (number.kind == LEX_NUMBER && file.kind == LEX_STRING) // flag 3 marks a system header
        place->is_system = memchr(file.end, '3', (size_t)(rest.start - file.end)) != NULL;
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
    tokens.at = (Token *)scratch(((size_t)tokens.count + 2 * MARGIN) * sizeof *tokens.at) + MARGIN;
    for (int i = -MARGIN; i < tokens.count + MARGIN; i++)
        tokens.at[i] = (Token){.lexeme = {LEX_END, "", ""}, .partner = i, .file = "\"\""};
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

bool token_starts(const Token *token, const char *spelling) {
    return token->lexeme.kind == LEX_SYMBOL && starts_with(token->lexeme.start, spelling);
}

bool token_is_triple(const Token *token, const char *bracket) {
    return token_is(token, bracket) && token_is(token + 1, bracket) && token_is(token + 2, bracket);
}

bool token_is_name(const Token *token) {
    return token->lexeme.kind == LEX_WORD && !TOKEN_IS_ANY(token, "return", "else", "do", "if",
                                                           "while", "for", "switch", "constexpr");
}

bool token_is_decoration(const Token *word) {
    return TOKEN_IS_ANY(word, "__attribute__", "alignas", "decltype", "typeof", "__typeof__",
                        "__launch_bounds__", "__cluster_dims__", "__maxnreg__", "noexcept");
}

int token_angle(const Token *token) {
    if (token_is(token, "<"))
        return !token_starts(token, "<<") && !token_starts(token - 1, "<<") &&
               !token_starts(token, "<=");
    if (!token_is(token, ">") || token_starts(token - 1, "->")) return 0;
    const Token *first = token_starts(token - 1, ">>") ? token - 1 : token;
    const bool is_shift = token_starts(first, ">>") && first[2].lexeme.kind == LEX_NUMBER;
    return is_shift ? 0 : -1;
}

bool token_is_ours(const Token *token) {
    return strstr(token->file, "/emulator/include/") != NULL;
}

bool token_is_users(const Token *token) {
    return !token->is_system && !token_is_ours(token);
}

const char *token_text(const Token *token) {
    return format("%.*s", (int)(token->lexeme.end - token->lexeme.start), token->lexeme.start);
}

void token_put_before(Token *token, const char *text) {
    token->before = token->before ? format("%s%s", text, token->before) : text;
}

void token_put_after(Token *token, const char *text) {
    token->after = token->after ? format("%s%s", token->after, text) : text;
}

int tokens_statement_end(const Tokens *tokens, int from) {
    while (!token_closes(&tokens->at[from]) && !token_is(&tokens->at[from], ";"))
        from = tokens->at[from].partner + 1;
    return from;
}

bool token_closes(const Token *token) {
    return token->lexeme.kind == LEX_END || TOKEN_IS_ANY(token, ")", "]", "}");
}

const char *tokens_spell(const Tokens *tokens, int first, int last) {
    Text text = text_from("");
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
    Text file = text_from("");
    for (const char *at = token->file + 1; at[0] && at[1]; at++) {
        if (at[0] == '\\' && at[2]) at++;
        text_add(&file, at, 1);
    }
    return format("%s:%d", file.bytes, token->line);
}

int token_assignment_at(const Token *at, int i) {
    if (TOKEN_IS_ANY(&at[i], "+", "-", "*", "/", "|", "&", "^")) i++;
    return token_is(&at[i], "=") && !token_is(&at[i + 1], "=") ? i : 0;
}
