#include "lexer.h"

#include <ctype.h>
#include <string.h>

enum { MAX_RAW_DELIMITER = 16 };

static inline bool is_word_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_' || byte == '$';
}

// A backslash joins the next line on, unless it is the second half of a GBK character.
static const char *past_line_comment(const char *at) {
    for (; *at && *at != '\n'; at++)
        if (at[0] == '\\' && at[1] == '\n' && (unsigned char)at[-1] < 0x80) at++;
    return at;
}

static const char *past_block_comment(const char *at) {
    for (at += 2; *at; at++)
        if (at[0] == '*' && at[1] == '/') return at + 2;
    return at;
}

static const char *past_string(const char *at) {
    const char quote = *at++;
    for (; *at && *at != '\n' && *at != quote; at++)
        if (at[0] == '\\' && at[1]) at++;
    return at + (*at == quote);
}

// Returns null if no delimiter and bracket follow the quote.
static const char *past_raw_string(const char *quote) {
    const char *delimiter = quote + 1;
    size_t length = 0;
    while (length < MAX_RAW_DELIMITER && !strchr("()\\ \n", delimiter[length]))
        length++;
    if (delimiter[length] != '(') return NULL;
    const char *at = delimiter + length;
    for (; *at; at++)
        if (*at == ')' && strncmp(at + 1, delimiter, length) == 0 && at[length + 1] == '"')
            return at + length + 2;
    return at;
}

static const char *past_number(const char *at) {
    while (is_word_byte(*at) || *at == '.' || (*at == '\'' && is_word_byte(at[1])))
        at++;
    return at;
}

static Lexeme lex_word(const char *start) {
    Lexeme word = {LEX_WORD, start, start};
    while (is_word_byte(*word.end))
        word.end++;
    const bool opens_raw_string =
        *word.end == '"' &&
        (lexeme_is(word, "R") || lexeme_is(word, "LR") || lexeme_is(word, "uR") ||
         lexeme_is(word, "UR") || lexeme_is(word, "u8R"));
    const char *end = opens_raw_string ? past_raw_string(word.end) : NULL;
    return end ? (Lexeme){LEX_RAW_STRING, start, end} : word;
}

Lexeme lex(const char *start) {
    const char first = *start;
    if (first == '\0') return (Lexeme){LEX_END, start, start};
    if (first == '\n') return (Lexeme){LEX_NEWLINE, start, start + 1};
    if (isspace((unsigned char)first)) return (Lexeme){LEX_SPACE, start, start + 1};
    if (first == '\\' && start[1] == '\n') return (Lexeme){LEX_SPACE, start, start + 2};
    if (first == '/' && start[1] == '/')
        return (Lexeme){LEX_COMMENT, start, past_line_comment(start)};
    if (first == '/' && start[1] == '*')
        return (Lexeme){LEX_COMMENT, start, past_block_comment(start)};
    if (first == '"' || first == '\'') return (Lexeme){LEX_STRING, start, past_string(start)};
    if (isdigit((unsigned char)first)) return (Lexeme){LEX_NUMBER, start, past_number(start)};
    if (is_word_byte(first)) return lex_word(start);
    return (Lexeme){LEX_SYMBOL, start, start + 1};
}

Lexeme lex_code(const char *start) {
    Lexeme lexeme = lex(start);
    while (lexeme.kind == LEX_SPACE || lexeme.kind == LEX_COMMENT)
        lexeme = lex(lexeme.end);
    return lexeme;
}
