#include "declarations.h"

#include <string.h>

enum { MAX_SCOPES = 64, MAX_DECLARATIONS = 100000 };

// What comes before a declaration's semicolon or body.
typedef struct Head {
    int first, end;
    int function_name, variable_name; // 0 if there is none
    bool opens_scope, is_type, has_value;
} Head;

static Head read_head(const Token *at, int first) {
    Head head = {.first = first, .end = first};
    bool in_initialisers = false;
    for (int angles = 0; !token_closes(&at[head.end]); head.end = at[head.end].partner + 1) {
        const Token *token = &at[head.end];
        const bool is_value = head.has_value || (in_initialisers && !token_closes(token - 1));
        if (token_is(token, ";") || (token_is(token, "{") && !is_value)) break;
        in_initialisers |= head.function_name && token_is(token, ":") &&
                           !token_is(token + 1, ":") && !token_is(token - 1, ":");
        if (head.function_name || head.has_value) continue;
        if (token_is(token, "operator")) head.function_name = head.end;
        angles += token_angle(token);
        if (angles > 0 || token_is_decoration(token - 1)) continue;
        if (token_is(token, "(") && token_is_name(token - 1)) head.function_name = head.end - 1;
        if (!head.variable_name && TOKEN_IS_ANY(token + 1, "=", "[", ";", ",", "{") &&
            token_is_name(token))
            head.variable_name = head.end;
        head.has_value = token_is(token, "=");
        head.opens_scope |= token_is(token, "namespace") || token->lexeme.kind == LEX_STRING;
        head.is_type |= TOKEN_IS_ANY(token, "struct", "class", "union");
    }
    return head;
}

static Declared describe(const Token *at, int first, int end) {
    Declared declared = {.first = &at[first], .last = &at[end], .name = ""};
    bool on_host = false, on_device = false, is_kernel = false;
    for (int i = first; i < end; i = at[i].partner + 1) {
        on_host |= token_is(&at[i], "__host__");
        on_device |=
            TOKEN_IS_ANY(&at[i], "__device__", "__constant__", "__shared__", "__managed__");
        is_kernel |= token_is(&at[i], "__global__");
        declared.is_constant |= TOKEN_IS_ANY(&at[i], "constexpr", "consteval");
        declared.is_template |= token_is(&at[i], "template");
    }
    declared.space = is_kernel    ? KERNEL_SPACE
                     : !on_device ? HOST_SPACE
                     : on_host    ? EITHER_SPACE
                                  : DEVICE_SPACE;
    declared.has_body = token_is(&at[end], "{");
    declared.last = &at[at[end].partner];
    return declared;
}

static void add(Declarations *all, Declared declared) {
    if (all->count < MAX_DECLARATIONS) *APPEND(*all) = declared;
}

// Lambdas and the methods of local classes, if they name a space of their own.
static void add_nested(Declarations *all, const Token *at, int body) {
    for (int i = body; i < at[body].partner; i++) {
        if (!TOKEN_IS_ANY(&at[i], "__device__", "__host__")) continue;
        int end = i;
        while (!token_closes(&at[end]) && !TOKEN_IS_ANY(&at[end], ";", "{"))
            end = at[end].partner + 1;
        Declared nested = describe(at, i, end);
        nested.is_nested = true;
        if (nested.has_body) add(all, nested);
        i = end;
    }
}

static void add_function(Declarations *all, const Token *at, Head head) {
    Declared function = describe(at, head.first, head.end);
    function.name = token_text(&at[head.function_name]);
    add(all, function);
    if (function.has_body && token_is_users(function.first)) add_nested(all, at, head.end);
}

static void add_variables(Declarations *all, const Token *at, Head head) {
    if (!token_is_users(&at[head.first]) || TOKEN_IS_ANY(&at[head.first], "typedef", "using"))
        return;
    Declared variable = describe(at, head.first, head.end);
    variable.is_variable = true;
    for (int i = head.first; i < head.variable_name; i++)
        variable.is_constant |= token_is(&at[i], "const");
    for (int i = head.variable_name; i < head.end; i = at[i].partner + 1) {
        if (i > head.variable_name && !token_is(&at[i - 1], ",") &&
            !(token_is(&at[i - 1], "*") && token_is(&at[i - 2], ",")))
            continue;
        variable.name = token_text(&at[i]);
        if (TOKEN_IS_ANY(&at[i + 1], "=", "[", ";", ",", "{")) add(all, variable);
    }
}

static void read_scope(Declarations *all, const Token *at, int i, int depth, bool is_class) {
    while (!token_closes(&at[i]) && depth < MAX_SCOPES) {
        const Head head = read_head(at, i);
        const bool has_braces = token_is(&at[head.end], "{");
        if (head.function_name && !token_is_ours(&at[i]))
            add_function(all, at, head);
        else if (!head.function_name && has_braces && (head.opens_scope || head.is_type))
            read_scope(all, at, head.end + 1, depth + 1, head.is_type);
        else if (!head.function_name && head.variable_name && !is_class)
            add_variables(all, at, head);
        if (token_closes(&at[head.end])) return;
        i = at[head.end].partner + 1;
    }
}

// nvcc gives a function the spaces of all its declarations. Only names are known here, so a
// definition is in doubt if a prototype of that name says something else.
static void doubt_disagreements(Declarations *all) {
    Declared *end = all->items + all->count;
    for (const Declared *prototype = all->items; prototype < end; prototype++) {
        if (prototype->has_body || prototype->is_variable || !token_is_users(prototype->first))
            continue;
        for (Declared *other = all->items; other < end; other++)
            if (other->has_body && other->space != prototype->space &&
                equal(other->name, prototype->name) && token_is_users(other->first))
                other->space = EITHER_SPACE;
    }
}

Declarations declarations_read(const Tokens *tokens) {
    Declarations all = {0};
    read_scope(&all, tokens->at, 1, 0, false);
    if (all.count) doubt_disagreements(&all);
    return all;
}

bool declared_spans(const Declared *declared, const char *file, int line) {
    return declared->first->line <= line && line <= declared->last->line &&
           ends_with(declared->first->file, file) &&
           strchr("\"/", declared->first->file[strlen(declared->first->file) - strlen(file) - 1]);
}

bool symbol_has_name(const char *symbol, const char *name) {
    if (!starts_with(symbol, "_Z")) return equal(symbol, name);
    return strstr(symbol, format("%zu%s", strlen(name), name)) != NULL;
}
