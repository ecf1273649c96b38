#include "screen.h"

#include <string.h>

#include "toolchain/support/lexer.h"
#include "toolchain/support/text.h"

static const char *const forbidden_starts[] = {
    "emu_",   "EMU_",    "demo_",       "trace_launches", "trace_send", "ladder_",
    "__tsan", "__ubsan", "no_sanitize", "__no_sanitize",  "__SANITIZE", "disable_sanitizer"};
static const char forbidden_words[] = "emu asm __asm __asm__";

static bool is_forbidden(const char *word) {
    for (size_t i = 0; i < COUNT_OF(forbidden_starts); i++)
        if (starts_with(word, forbidden_starts[i])) return true;
    return strlen(word) <= strlen("__asm__") && strchr("ea_", *word) &&
           is_one_of(word, forbidden_words);
}

// A backslash may split a name over lines. The lines that it saves are put after the joined one.
static const char *with_lines_joined(const char *source) {
    Text joined = {0};
    text_add_string(&joined, "");
    for (size_t saved = 0; *source; source++) {
        const size_t blanks = *source == '\\' ? strspn(source + 1, " \t") : 0;
        if (*source == '\\' && source[blanks + 1] == '\n') {
            source += blanks + 1;
            saved++;
            continue;
        }
        text_add(&joined, source, 1);
        for (; *source == '\n' && saved > 0; saved--)
            text_add_string(&joined, "\n");
    }
    return joined.bytes;
}

// Such a directive would let one file's kernels pass for another's.
static bool renames_the_file(Lexeme hash) {
    const bool is_digraph = hash.start[0] == '%' && hash.start[1] == ':';
    if (!lexeme_is(hash, "#") && !is_digraph) return false;
    const Lexeme next = lex_code(hash.end + is_digraph);
    return lexeme_is(next, "line") || next.kind == LEX_NUMBER;
}

const char *screen_objection(const char *name, const char *source) {
    int line = 1;
    bool starts_line = true;
    for (Lexeme lexeme = lex(with_lines_joined(source)); lexeme.kind != LEX_END;
         lexeme = lex(lexeme.end)) {
        const char *word = lexeme.kind == LEX_WORD
                               ? format("%.*s", (int)(lexeme.end - lexeme.start), lexeme.start)
                           : starts_line && renames_the_file(lexeme) ? "#line"
                                                                     : "";
        if (*word == '#' || (*word && is_forbidden(word)))
            return format("%s:%d: an answer may not use %.60s, which could get round the checks",
                          name, line, word);
        for (const char *at = lexeme.start; at < lexeme.end; at++)
            line += *at == '\n';
        if (lexeme.kind != LEX_SPACE && lexeme.kind != LEX_COMMENT)
            starts_line = lexeme.kind == LEX_NEWLINE;
    }
    return NULL;
}

// Whether the comment is all that stands between two braces.
static bool stands_alone(const char *source, const char *comment) {
    const char *found = strstr(source, comment), *before = found;
    while (before && before > source && strchr(" \t\n", before[-1]))
        before--;
    if (!found || before == source || before[-1] != '{') return false;
    found += strlen(comment);
    return found[strspn(found, " \t\n")] == '}';
}

bool screen_lacks_launch(const char *source) {
    return stands_alone(source, "// Your launch here.");
}

bool screen_is_blank(const char *source) {
    return stands_alone(source, "// Your kernel here.") && screen_lacks_launch(source) &&
           !strstr(source, "<<<");
}
