#include "outline.h"

#include <string.h>

static Lexeme next_token(const char *at) {
    Lexeme token = lex_code(at);
    while (token.kind == LEX_NEWLINE)
        token = lex_code(token.end);
    return token;
}

static const char *spelling(Lexeme token) {
    return format("%.*s", (int)(token.end - token.start), token.start);
}

static Lexeme after_brackets(Lexeme token, const char *opening, const char *closing) {
    for (int depth = 0; token.kind != LEX_END; token = next_token(token.end)) {
        depth += lexeme_is(token, opening) - lexeme_is(token, closing);
        if (depth == 0) return next_token(token.end);
    }
    return token;
}

static Lexeme after_directive(Lexeme token) {
    for (bool goes_on = false; token.kind != LEX_END && (token.kind != LEX_NEWLINE || goes_on);
         token = lex_code(token.end))
        goes_on = lexeme_is(token, "\\");
    return next_token(token.end);
}

// It looks inside namespaces and classes, but not inside functions.
Outline outline_of(const char *source) {
    Outline outline = {0};
    for (Lexeme token = next_token(source); token.kind != LEX_END;) {
        const Lexeme name = token;
        token = lexeme_is(token, "#") ? after_directive(token) : next_token(token.end);
        if (name.kind != LEX_WORD || !lexeme_is(token, "(")) continue;
        token = after_brackets(token, "(", ")");
        while (lexeme_is(token, "const") || lexeme_is(token, "noexcept"))
            token = next_token(token.end);
        if (lexeme_is(token, ";")) LIST_ADD(&outline.declared, spelling(name));
        if (!lexeme_is(token, "{")) continue;
        LIST_ADD(&outline.defined, spelling(name));
        token = after_brackets(token, "{", "}");
    }
    return outline;
}

Directive next_directive(const char *at, const char *source) {
    bool starts_line = at == source;
    for (Lexeme token = lex_code(at); token.kind != LEX_END; token = lex_code(token.end)) {
        const bool is_digraph = starts_with(token.start, "%:");
        if (starts_line && (lexeme_is(token, "#") || is_digraph)) {
            const Lexeme name = lex_code(token.end + is_digraph);
            const char *start = lex_code(name.end).start;
            const size_t length = *start == '"'   ? strcspn(start + 1, "\"\n")
                                  : *start == '<' ? strcspn(start + 1, ">\n")
                                                  : 0;
            if (name.kind == LEX_NEWLINE) return (Directive){"", NULL, name.start, name.start};
            if (!length || !strchr("\">", start[length + 1] ?: '\n'))
                return (Directive){spelling(name), NULL, start, start};
            return (Directive){spelling(name), format("%.*s", (int)length, start + 1), start,
                               start + length + 2};
        }
        starts_line = token.kind == LEX_NEWLINE;
    }
    return (Directive){0};
}

int line_at(const char *source, const char *at) {
    int line = 1;
    for (; source < at; source++)
        line += *source == '\n';
    return line;
}

int line_of_word(const char *source, const char *word) {
    const size_t length = strcspn(word, "*");
    for (Lexeme token = next_token(source); token.kind != LEX_END; token = next_token(token.end))
        if (token.kind == LEX_WORD && strncmp(token.start, word, length) == 0 &&
            (word[length] || token.start + length == token.end))
            return line_at(source, token.start);
    return 0;
}

bool is_same_code(const char *a, const char *b) {
    for (Lexeme x = next_token(a), y = next_token(b); x.end - x.start == y.end - y.start;
         x = next_token(x.end), y = next_token(y.end)) {
        if (x.kind == LEX_END) return true;
        if (memcmp(x.start, y.start, (size_t)(x.end - x.start)) != 0) break;
    }
    return false;
}
