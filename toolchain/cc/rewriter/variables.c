#include "variables.h"

typedef struct Traits {
    bool is_shared, is_extern, is_static, has_value, is_template, stays_in_place;
    bool is_const, is_constant_scalar; // the variable itself, and not what it points at
    const char *kind;
} Traits;

static Traits traits_of(const Tokens *tokens, Declaration declaration) {
    Traits traits = {.kind = "EMU_DEVICE_VARIABLE"};
    for (int i = declaration.first; i < declaration.last; i = tokens->at[i].partner + 1) {
        const Token *token = &tokens->at[i];
        if (token_is(token, "__constant__")) traits.kind = "EMU_CONSTANT_VARIABLE";
        if (token_is(token, "__managed__")) traits.kind = "EMU_MANAGED_VARIABLE";
        traits.is_shared |= token_is(token, "__shared__");
        traits.is_extern |= token_is(token, "extern");
        traits.is_static |= token_is(token, "static");
        traits.is_template |= token_is(token, "template");
        traits.stays_in_place |=
            TOKEN_IS_ANY(token, "constexpr", "typedef", "thread_local", "inline");
        if (!traits.has_value && TOKEN_IS_ANY(token, "const", "*"))
            traits.is_const = token_is(token, "const");
        if (!traits.has_value && TOKEN_IS_ANY(token, "const", "*", "["))
            traits.is_constant_scalar = token_is(token, "const");
        traits.has_value |= TOKEN_IS_ANY(token, "=", "{") ||
                            (token_is(token, "(") && token[1].lexeme.kind == LEX_NUMBER &&
                             !token_is_decoration(token - 1));
    }
    return traits;
}

int declarator_next_name(const Tokens *tokens, int *cursor, int last) {
    int name = 0, angles = 0, i = *cursor;
    bool settled = false;
    for (; i < last; i = tokens->at[i].partner + 1) {
        const Token *token = &tokens->at[i];
        if (token_is(token, ",") && angles == 0) break;
        if (settled) continue;
        angles += token_angle(token);
        if (angles > 0 || token_is_decoration(token) || token_is_decoration(token - 1)) continue;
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

// Puts `storage` in the place of the CUDA qualifier and of the storage class, if any.
static void replace_storage(Tokens *tokens, Declaration declaration, const char *storage) {
    for (int i = declaration.first; i < declaration.last; i = tokens->at[i].partner + 1) {
        Token *token = &tokens->at[i];
        if (TOKEN_IS_ANY(token, "static", "extern") ||
            (token_is(token - 1, "extern") && token->lexeme.kind == LEX_STRING))
            token->replacement = "";
        if (TOKEN_IS_ANY(token, "__shared__", "__device__", "__constant__", "__managed__")) {
            token->replacement = storage;
            storage = "";
        }
        if (token_is(token, "alignas") &&
            token_is(token + 1, "(")) { // which C++ allows only at the very start
            token->replacement = "__attribute__((aligned";
            tokens->at[token[1].partner].after = "))";
        }
    }
}

// ---- Each of these renames a declarator, if it must, and returns what is to follow the
// declaration.

typedef struct Variable {
    Rewriter *rewriter;
    Traits traits;
    int position;
    const char *name;
} Variable;

static const char *renamed(Variable variable, const char *prefix) {
    Rewriter *rewriter = variable.rewriter;
    variables_note_reference(variable.position < rewriter->device_code_end
                                 ? &rewriter->local_references
                                 : &rewriter->references,
                             variable.name);
    return rewriter->tokens.at[variable.position].replacement =
               format("%s_%s", prefix, variable.name);
}

// Tells one `extern __shared__` array from the others, for rules/dynamic_shared.c.
static unsigned long hash_of_name(Variable variable) {
    unsigned long hash = 0;
    for (const char *at = format("%s %s", variable.rewriter->scope, variable.name); *at; at++)
        hash = hash * 131 + (unsigned char)*at;
    return hash;
}

// As in `__shared__ float a[32], b[sizeof a];`, where `a` is as yet only a type.
static void rename_later_mentions(Variable variable, const char *type) {
    Tokens *tokens = &variable.rewriter->tokens;
    for (int i = variable.position + 1;
         i < variable.rewriter->declaration_end && i < variable.position + 256; i++)
        if (token_is(&tokens->at[i], variable.name) && !TOKEN_IS_ANY(&tokens->at[i - 1], ".", ":"))
            tokens->at[i].replacement = format("(*(%s *)0)", type);
}

// Otherwise it is a plain thread-local variable of the worker's, which is quicker.
static bool is_region(const Rewriter *rewriter, Traits traits) {
    return rewriter->how.pass == INSTRUMENTED_PASS || rewriter->has_shared_addresses ||
           traits.is_extern;
}

static const char *shared_variable(Variable variable) {
    const char *name = variable.name;
    const bool counts = variable.position < variable.rewriter->kernel_end &&
                        !variable.traits.is_extern &&
                        variable.rewriter->how.pass != INSTRUMENTED_PASS;
    const char *counted =
        counts ? format(" (void)&::emu::StaticShared<emu_kernel, %d, sizeof %s>::add;",
                        variable.position - variable.rewriter->kernel_end, name)
               : "";
    if (!is_region(variable.rewriter, variable.traits)) return counted;
    const char *type = renamed(variable, "emu_type_of");
    rename_later_mentions(variable, type);
    if (variable.traits.is_extern)
        return format(
            " static thread_local %s &%s = *(%s *)::emu::extern_shared<%luul, %s>(\"%s\");", type,
            name, type, hash_of_name(variable), type, name);
    return format(" static const EmuSharedArray emu_array_%s = {\"%s\", sizeof(%s), "
                  "::emu::ElementOf<%s>::type()};"
                  " static thread_local %s &%s = *(%s *)emu_shared_rows(&emu_array_%s, "
                  "::emu::RowOf<%s>::BYTES);%s",
                  name, name, type, type, type, name, type, name, type, counted);
}

static const char *local_variable(Variable variable) {
    const char *image = renamed(variable, "emu_image"),
               *tag = format("emu_tag_%s_%s", variable.rewriter->how.unit, variable.name);
    return format(" struct %s { char unused; }; static thread_local auto &%s = "
                  "::emu::on_device(%s, typeid(%s).name(), \"%s\", %s);",
                  tag, variable.name, image, tag, variable.name, variable.traits.kind);
}

static const char *constant_scalar(Variable variable) {
    const char *name = variable.name;
    return format(" __attribute__((unused)) static const bool emu_declared_%s = "
                  "emu_declare_in_place(%d, ::emu::describe<decltype(%s)>(\"\", \"%s\", %s, &%s));",
                  name, variable.rewriter->how.pass, name, name, variable.traits.kind, name);
}

// As with nvcc, two sources that include one definition get a variable each. Another source's
// `extern` finds it by a weak name.
static const char *own_label(Variable variable) {
    return format("emu_%s_%s%s", variable.rewriter->how.unit, variable.rewriter->scope,
                  variable.name);
}

static const char *public_label(Variable variable) {
    return format("emu_variable_%s%s", variable.rewriter->scope, variable.name);
}

// The pointer is hidden because ARM would reach it through the GOT, which fails for a static one.
static const char *global_variable(Variable variable) {
    const char *name = variable.name, *label = own_label(variable),
               *type = format("emu_type_of_%s", name);
    const char *image = renamed(variable, variable.traits.has_value ? "emu_image" : "emu_type_of");
    return format(
        "%s %s%s &%s __asm__(\"%s\") __attribute__((used)) = *(%s *)emu_variable_ready(\"%s\");"
        " extern \"C\" __attribute__((visibility(\"hidden\"))) void *%s;"
        " __attribute__((constructor(101))) static void emu_declare_%s() {"
        " %s = emu_declare_variable(%d, ::emu::describe<%s>(\"%s\", \"%s\", %s, %s)); }%s",
        variable.traits.has_value ? format(" typedef decltype(%s) %s;", image, type) : "",
        variable.traits.is_static ? "static " : "", type, name, label, type, label, label, name,
        label, variable.rewriter->how.pass, type, label, name, variable.traits.kind,
        variable.traits.has_value ? format("&%s", image)
                                  : format("::emu::FirstValue<%s>::image()", type),
        variable.traits.is_static ? ""
                                  : format(" __asm__(\".weak %s; .set %s, %s\");",
                                           public_label(variable), public_label(variable), label));
}

static bool is_defined_here(Variable variable) {
    const Tokens *tokens = &variable.rewriter->tokens;
    for (int i = 1; i < tokens->count && variable.rewriter->externs_seen < 1000; i++) {
        if (!TOKEN_IS_ANY(&tokens->at[i], "__device__", "__constant__", "__managed__")) continue;
        int first = i;
        while (tokens->at[first - 1].lexeme.kind == LEX_WORD ||
               tokens->at[first - 1].lexeme.kind == LEX_STRING)
            first--;
        int last = i;
        while (!token_closes(&tokens->at[last]) && !token_is(&tokens->at[last], ";") &&
               !(token_is(&tokens->at[last], "{") && token_is(&tokens->at[last - 1], ")")))
            last = tokens->at[last].partner + 1;
        const Traits traits = traits_of(tokens, (Declaration){first, last});
        for (int cursor = first; cursor < last && (!traits.is_extern || traits.has_value);)
            if (token_is(&tokens->at[declarator_next_name(tokens, &cursor, last)], variable.name))
                return true;
        i = last;
    }
    return false;
}

static const char *external_variable(Variable variable) {
    const Token *after = &variable.rewriter->tokens.at[variable.position + 1];
    const bool is_here = is_defined_here(variable),
               has_no_size = token_is(after, "[") && token_is(after + 1, "]");
    const char *type =
        renamed(variable, format("emu_extern_%d", variable.rewriter->externs_seen++));
    if (is_here && has_no_size) return ""; // a reference to such an array would have another type
    return format(" extern %s &%s __asm__(\"%s\");", type, variable.name,
                  is_here ? own_label(variable) : public_label(variable));
}

static const char *template_variable(Variable variable) {
    LIST_ADD(&variable.rewriter->template_variables, variable.name);
    LIST_ADD(&variable.rewriter->their_kinds, variable.traits.kind);
    return "";
}

void variables_rewrite(Rewriter *rewriter, Declaration declaration) {
    Tokens *tokens = &rewriter->tokens;
    const Traits traits = traits_of(tokens, declaration);
    const bool in_function = declaration.last < rewriter->device_code_end,
               only_declares = traits.is_extern && !traits.has_value;
    const char *(*rewrite_one)(Variable) = global_variable;
    if (traits.is_shared) {
        replace_storage(tokens, declaration,
                        is_region(rewriter, traits) ? "typedef" : "static thread_local");
        rewrite_one = shared_variable;
    } else if (traits.stays_in_place ||
               (traits.is_constant_scalar && (only_declares || traits.is_template)) ||
               (in_function && traits.is_const)) {
        return;
    } else if (in_function && !traits.is_extern) {
        rewrite_one = local_variable;
    } else if (traits.is_template || traits.is_constant_scalar) {
        rewrite_one = traits.is_template ? template_variable : constant_scalar;
    } else {
        replace_storage(tokens, declaration, traits.has_value ? "static" : "typedef");
        if (only_declares) rewrite_one = external_variable;
    }
    Text more = {0};
    for (int cursor = declaration.first; cursor < declaration.last;) {
        const int name = declarator_next_name(tokens, &cursor, declaration.last);
        if (name)
            text_add_string(&more, rewrite_one((Variable){rewriter, traits, name,
                                                          token_text(&tokens->at[name])}));
    }
    if (more.length) token_put_after(&tokens->at[declaration.last], more.bytes);
}

void variables_rewrite_use(Rewriter *rewriter, int name) {
    Token *at = rewriter->tokens.at;
    for (size_t v = 0; token_is(&at[name + 1], "<") && v < rewriter->template_variables.count;
         v++) {
        if (!token_is(&at[name], rewriter->template_variables.items[v]) ||
            TOKEN_IS_ANY(&at[name - 1], ".", ">"))
            continue;
        int first = name, last = name + 1;
        while (token_is(&at[first - 1], ":") && token_is(&at[first - 2], ":"))
            first -= 2 + token_is_name(&at[first - 3]);
        for (int angles = 1;
             angles > 0 && !token_closes(&at[at[last].partner + 1]) && last - name < 256;)
            angles += token_angle(&at[last = at[last].partner + 1]);
        const char *instance = tokens_spell(&rewriter->tokens, first, last);
        tokens_erase(&rewriter->tokens, first, last);
        at[name].replacement =
            format("::emu::Instance<decltype(%s), &%s>::get(\"%s\", %s)", instance, instance,
                   token_text(&at[name]), rewriter->their_kinds.items[v]);
        return;
    }
}

void variables_note_reference(List *references, const char *name) {
    if (references->count < 1000) LIST_ADD(references, name);
}

void variables_rewrite_decltype(Rewriter *rewriter, int keyword) {
    Token *at = &rewriter->tokens.at[keyword];
    if (!token_is(at + 1, "(") || !token_is(at + 3, ")") || !token_is_users(at) || at->replacement)
        return;
    const char *name = token_text(at + 2);
    if (!list_has(&rewriter->references, name) &&
        !(keyword < rewriter->device_code_end && list_has(&rewriter->local_references, name)))
        return;
    at[0].replacement = " ::emu::AsDeclared<decltype";
    at[3].replacement = ")> ";
}
