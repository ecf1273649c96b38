#include "asm_statements.h"

#include <ctype.h>
#include <string.h>

#include "ptx_text.h"

typedef struct Operands {
    int count;
    Text loads, stores;
} Operands;

// Adds the text of a string literal. PTX needs no escapes but those for spaces and quotes.
static void add_unquoted(Text *text, const Token *token) {
    const char *literal = token_text(token), *start = strchr(literal, '"') + 1,
               *end = literal + strlen(literal) - 1;
    if (token->lexeme.kind == LEX_RAW_STRING) {
        const size_t fence = strcspn(start, "(") + 1;
        text_add(text, start + fence, (size_t)(end - start) - 2 * fence);
        return;
    }
    for (const char *at = start; at < end; at++) {
        const bool is_escaped = *at == '\\' && ++at;
        text_add(text, is_escaped && isalpha((unsigned char)*at) ? (*at == 'n' ? "\n" : " ") : at,
                 1);
    }
}

static bool is_string(const Token *token) {
    return token->lexeme.kind == LEX_RAW_STRING ||
           (token->lexeme.kind == LEX_STRING && *token->lexeme.start == '"');
}

static bool is_operand(const Token *token) {
    return is_string(token) && token_is(token + 1, "(");
}

// Only a statement that is used may fail: a library has many for other GPUs.
static const char *error_if_used(const char *name, const char *fault) {
    return format("{ extern void emu_refused_%s() __attribute__((error(%s))); emu_refused_%s(); }",
                  name, as_c_string(fault), name);
}

// nvcc converts no operand: its type must be the register's.
static const char *check_of_type(const char *letters, int number, int keyword) {
    static const struct {
        const char *letter, *holds;
        int bytes;
        bool is_real;
    } registers[] = {{"h", "a 16-bit integer", 2, false},
                     {"r", "a 32-bit integer", 4, false},
                     {"l", "a 64-bit integer or a pointer", 8, false},
                     {"f", "a float", 4, true},
                     {"d", "a double", 8, true}};
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        if (!strstr(letters, registers[i].letter)) continue;
        const char *fault = format("nvcc refuses operand %%%d: the constraint %s takes %s. Cast "
                                   "the operand, or use h, r or "
                                   "l for 16, 32 or 64 bits, f for a float and d for a double",
                                   number, registers[i].letter, registers[i].holds);
        return format("if (!::emu::FitsRegister<decltype(emu_given_%d), %d, %d>::value) %s ",
                      number, registers[i].bytes, registers[i].is_real,
                      error_if_used(format("%d_%d", keyword, number), fault));
    }
    return "";
}

static void add_operand(Operands *operands, Token *constraint, int keyword) {
    const char *letters = token_text(constraint);
    for (const Token *part = constraint - 1; is_string(part);
         part--) // as a macro may write "=" "r"
        letters = format("%s%s", token_text(part), letters);
    const int number = operands->count++;
    const bool is_output = strpbrk(letters, "=+") != NULL;
    const char *cast = strchr(letters, 'f')   ? "(float)"
                       : strchr(letters, 'd') ? "(double)"
                       : strchr(letters, 'r') ? "(unsigned)::emu::to_register"
                                              : "";
    const char *value =
        strchr(letters, '=') ? "0" : format("::emu::to_register(%s(emu_given_%d))", cast, number);
    constraint->replacement =
        format("; %s emu_given_%d = ", is_output ? "auto &&" : "const auto", number);
    if (!constraint->is_system)
        text_add_string(&operands->loads, check_of_type(letters, number, keyword));
    TEXT_PRINT(&operands->loads, "__uint64_t emu_operand_%d = %s; ", number, value);
    if (is_output)
        TEXT_PRINT(&operands->stores,
                   " emu_given_%d = ::emu::from_register(emu_given_%d, emu_operand_%d);", number,
                   number, number);
}

static const char *line_marker(const Token *token, bool is_quiet) {
    return format("\n# %d %s%s\n", token->line, token->file, is_quiet ? " 3" : "");
}

void asm_rewrite(Rewriter *rewriter, int keyword, bool may_be_hosts) {
    Token *at = rewriter->tokens.at;
    int opening = keyword + 1, count = 0;
    while (TOKEN_IS_ANY(&at[opening], "volatile", "__volatile__", "__volatile", "inline"))
        opening++;
    const int closing = at[opening].partner;
    if (!token_is(&at[opening], "(") || closing <= opening) return;
    Text text = text_from("");
    for (int i = opening + 1; is_string(&at[i]); i++)
        add_unquoted(&text, &at[i]);
    for (int i = opening + 1; i < closing; i = at[i].partner + 1)
        count += is_operand(&at[i]);
    const Translation translation = ptx_translate(text.bytes, count, &at[keyword], &rewriter->how);
    if (may_be_hosts && !translation.looks_like_ptx) return;

    Operands operands = {0, text_from(""), text_from("")};
    tokens_erase(&rewriter->tokens, keyword, opening);
    for (int i = opening + 1; i < closing; i++) {
        at[i].replacement = "";
        if (at[i].lexeme.kind == LEX_RAW_STRING)
            at[i].after = line_marker(&at[i + 1], at[i].is_system);
        if (!is_operand(&at[i])) continue;
        add_operand(&operands, &at[i], keyword);
        i = at[i + 1].partner;
    }
    // The code gets the statement's first line, and no warnings.
    at[keyword].replacement = "do {";
    at[closing].replacement =
        format(";%s%s%s%s%s} while (0)", line_marker(&at[keyword], true), operands.loads.bytes,
               translation.fault ? error_if_used(format("%d", keyword), translation.fault)
                                 : translation.code,
               operands.stores.bytes, line_marker(&at[closing], at[closing].is_system));
}
