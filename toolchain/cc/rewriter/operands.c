#include "operands.h"

enum { MOST_NAMES = 4000, LONGEST_TYPE = 64, MOST_PREFIXES = 16 };

static void note(List *names, const Token *name) {
    if (name->lexeme.kind == LEX_WORD && names->count < MOST_NAMES &&
        !list_has(names, token_text(name)))
        LIST_ADD(names, token_text(name));
}

// The last word of a declaration that starts here, before its size, its value or its end.
static const Token *name_declared_at(const Token *token) {
    for (int i = 0; i < LONGEST_TYPE && (token[1].lexeme.kind == LEX_WORD ||
                                         TOKEN_IS_ANY(token + 1, "*", "&", ":", "<", ">"));
         i++)
        token++;
    return token;
}

void operands_survey(Rewriter *rewriter) {
    for (const Token *token = rewriter->tokens.at + 1; token->lexeme.kind != LEX_END; token++) {
        if (token->is_system || token->lexeme.kind != LEX_WORD) continue;
        if (TOKEN_IS_ANY(token, "struct", "class") && token_is(token - 1, ">") &&
            token_is_users(token))
            note(&rewriter->class_templates, token + 1);
        if (token_is(token, "typedef") && token_is_users(token))
            note(&rewriter->types, name_declared_at(token));
        if (TOKEN_IS_ANY(token, "using", "typename", "class") &&
            TOKEN_IS_ANY(token + 2, "=", ",", ">") && token_is_users(token))
            note(&rewriter->types, token + 1);
        if (token_is(token, "volatile") && token_is_users(token))
            note(&rewriter->volatiles, name_declared_at(token));
        if (token_is(token + 1, ":") && token[2].lexeme.kind == LEX_NUMBER &&
            (token_is_name(token - 1) || token_is(token - 1, ",")) && token_is_users(token))
            note(&rewriter->bit_fields, token);
    }
}

bool is_integer_type(const Token *word) {
    return TOKEN_IS_ANY(word, "int", "unsigned", "signed", "long", "short", "char", "size_t",
                        "ptrdiff_t", "uint", "ushort", "ulong", "uchar", "int8_t", "int16_t",
                        "int32_t", "int64_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t");
}

bool is_users_type(const Rewriter *rewriter, const Token *word) {
    return word->lexeme.kind == LEX_WORD && list_has(&rewriter->types, token_text(word));
}

static bool is_keyword(const Token *word) {
    return !token_is_name(word) ||
           TOKEN_IS_ANY(word, "case", "default", "goto", "break", "continue", "new", "delete",
                        "throw", "const", "volatile", "operator", "mutable", "typename", "struct",
                        "class", "union", "asm", "__asm__", "__asm", "__attribute__");
}

bool is_cast(const Rewriter *rewriter, int opening) {
    const Token *at = rewriter->tokens.at;
    const int closing = at[opening].partner;
    if (!token_is(&at[opening], "(") || closing <= opening + 1 || closing - opening > LONGEST_TYPE)
        return false;
    const Token *last = &at[closing - 1], *next = &at[closing + 1];
    if (TOKEN_IS_ANY(last, "*", "&", "float", "double", "bool", "void", "__restrict__") ||
        is_integer_type(last))
        return true;
    if (next->lexeme.kind == LEX_NUMBER || !is_keyword(next)) return true;
    return closing == opening + 2 && is_users_type(rewriter, last);
}

int past_prefix(const Rewriter *rewriter, int i) {
    const Token *at = rewriter->tokens.at;
    if (is_cast(rewriter, i)) return at[i].partner + 1;
    return i + TOKEN_IS_ANY(&at[i], "+", "-", "!", "~", "*", "&");
}

// `a < b` starts a template's arguments only if they close, and a call or a scope follows.
static int past_template_arguments(const Token *at, int opening) {
    for (int i = opening, angles = 0; i - opening < LONGEST_TYPE && !token_closes(&at[i]);
         i = at[i].partner + 1) {
        if (TOKEN_IS_ANY(&at[i], ";", "?", "=", "{") || token_starts(&at[i], "&&") ||
            token_starts(&at[i], "||"))
            break;
        angles += token_angle(&at[i]);
        if (angles > 0) continue;
        if (TOKEN_IS_ANY(&at[i + 1], "(", "{") || token_starts(&at[i + 1], "::")) return i + 1;
        break;
    }
    return opening;
}

static int past_name(const Token *at, int i) {
    for (i += 2 * token_starts(&at[i], "::");; i += 2) {
        i += token_is(&at[i], "template");
        if (is_keyword(&at[i])) return 0;
        if (token_angle(&at[++i]) > 0) i = past_template_arguments(at, i);
        if (!token_starts(&at[i], "::")) return i;
    }
}

static bool opens_group(const Token *at, int i) {
    return TOKEN_IS_ANY(&at[i], "(", "[") && at[i].partner > i;
}

int past_operand(const Rewriter *rewriter, int i) {
    const Token *at = rewriter->tokens.at;
    for (int count = 0; past_prefix(rewriter, i) != i; i = past_prefix(rewriter, i))
        if (++count > MOST_PREFIXES) return 0;
    if (token_is(&at[i], "(") && opens_group(at, i))
        i = at[i].partner + 1;
    else if (at[i].lexeme.kind == LEX_NUMBER || at[i].lexeme.kind == LEX_STRING)
        i++;
    else
        i = past_name(at, i);
    while (i) {
        if (opens_group(at, i))
            i = at[i].partner + 1;
        else if (token_starts(&at[i], "++") || token_starts(&at[i], "--"))
            i += 2;
        else if (token_starts(&at[i], "->") || (token_is(&at[i], ".") && !is_keyword(&at[i + 1])))
            i = past_name(at, i + 1 + token_is(&at[i], "-"));
        else
            break;
    }
    return i;
}
