#include "variables.h"

typedef struct Traits {
    bool is_shared, is_constant, is_extern, is_defined, has_no_one_address;
} Traits;

bool is_decoration(const Token *word) {
    return TOKEN_IS_ANY(word, "__attribute__", "alignas", "decltype", "typeof", "__typeof__",
                        "__launch_bounds__", "noexcept");
}

static Traits traits_of(const Tokens *tokens, Declaration declaration) {
    Traits traits = {0};
    for (int i = declaration.first; i < declaration.last; i = tokens->at[i].partner + 1) {
        const Token *token = &tokens->at[i];
        traits.is_shared |= token_is(token, "__shared__");
        traits.is_constant |= token_is(token, "__constant__");
        traits.is_extern |= token_is(token, "extern");
        traits.is_defined |= token_is(token, "=");
        traits.has_no_one_address |= TOKEN_IS_ANY(token, "template", "constexpr", "typedef");
    }
    return traits;
}

// Finds the name in the declarator at *cursor, or 0, and moves the cursor to the next declarator.
static int next_name(const Tokens *tokens, int *cursor, int last) {
    int name = 0, angles = 0, i = *cursor;
    bool settled = false;
    for (; i < last; i = tokens->at[i].partner + 1) {
        const Token *token = &tokens->at[i];
        if (token_is(token, ",") && angles == 0) break;
        if (settled) continue;
        angles += token_is(token, "<") - token_is(token, ">");
        if (angles > 0 || is_decoration(token) || is_decoration(token - 1)) continue;
        if (token_is(token, "(") && token_is(token + 1, "*") && token[2].lexeme.kind == LEX_WORD) {
            name = i + 2;
            settled = true;
        } else if (token->lexeme.kind == LEX_WORD) {
            name = i;
        } else {
            settled = TOKEN_IS_ANY(token, "=", "[", "(");
        }
    }
    *cursor = i + 1;
    return name;
}

// Puts `storage` in the place of __shared__ and of the storage class, if any.
static void replace_storage(Tokens *tokens, Declaration declaration, const char *storage) {
    for (int i = declaration.first; i < declaration.last; i = tokens->at[i].partner + 1) {
        Token *token = &tokens->at[i];
        if (TOKEN_IS_ANY(token, "static", "extern")) token->replacement = "";
        if (token_is(token, "__shared__")) token->replacement = storage;
        if (token_is(token, "alignas")) { // which C++ allows only at the very start
            token->replacement = "__attribute__((aligned";
            tokens->at[token[1].partner].after = "))";
        }
    }
}

// The declaration becomes a typedef, and the variable a reference to the emulator's memory.
static const char *refer_to_shared(Token *token, const char *name, bool is_dynamic) {
    const char *type = token->replacement = format("emu_type_of_%s", name);
    const char *memory = is_dynamic ? "emu_dynamic_shared()"
                                    : format("emu_guarded_shared(sizeof(%s), \"%s\")", type, name);
    return format(" static thread_local %s &%s = *(%s *)%s;", type, name, type, memory);
}

static const char *declare_to_emulator(const char *name, Traits traits, bool in_function) {
    const char *call = format("emu_declare_variable(&%s, sizeof %s, \"%s\", EMU_%s_VARIABLE);",
                              name, name, name, traits.is_constant ? "CONSTANT" : "DEVICE");
    if (in_function) return call;
    return format(" __attribute__((unused)) static const bool emu_declared_%s = %s", name, call);
}

void variables_rewrite(Tokens *tokens, Declaration declaration, bool checking) {
    const Traits traits = traits_of(tokens, declaration);
    if (traits.is_shared) {
        const bool by_reference = checking || traits.is_extern;
        replace_storage(tokens, declaration, by_reference ? "typedef" : "static thread_local");
        if (!by_reference) return;
    } else if (traits.has_no_one_address || (traits.is_extern && !traits.is_defined) ||
               (declaration.in_function && !checking)) {
        return;
    }

    Text more = {0};
    for (int cursor = declaration.first; cursor < declaration.last;) {
        const int i = next_name(tokens, &cursor, declaration.last);
        if (i == 0) continue;
        const char *name = tokens_spell(tokens, i, i);
        text_add_string(&more, traits.is_shared
                                   ? refer_to_shared(&tokens->at[i], name, traits.is_extern)
                                   : declare_to_emulator(name, traits, declaration.in_function));
    }
    tokens->at[declaration.last].after = more.bytes;
}
