#include "kernels.h"

// A `return;` that is the body's last statement ends a thread just as the closing brace does.
static int natural_end(const Token *at, int closing) {
    const bool returns = token_is(&at[closing - 1], ";") && token_is(&at[closing - 2], "return") &&
                         TOKEN_IS_ANY(&at[closing - 3], ";", "{", "}");
    return returns ? closing - 2 : closing;
}

static bool is_qualifier(const Token *token) {
    return TOKEN_IS_ANY(token, "const", "volatile", "register", "__restrict", "__restrict__",
                        "struct", "class", "union", "enum", "typename");
}

static bool is_type_keyword(const Token *token) {
    return TOKEN_IS_ANY(token, "void", "bool", "char", "short", "int", "long", "signed", "unsigned",
                        "float", "double", "auto", "wchar_t");
}

typedef struct Parameter {
    int name;      // 0 if it has none
    int name_goes; // before this token, if it has none
    bool is_pack;
} Parameter;

// A name is a word that follows a whole type. In `float (*rows)[4]` it is within the brackets.
static Parameter read_parameter(const Token *at, int i, int end) {
    Parameter parameter = {0};
    bool has_type = false;
    for (int angles = 0; i < end; i = at[i].partner + 1) {
        const Token *token = &at[i];
        const bool is_inside =
            angles > 0 || token_is_decoration(token) || token_is_decoration(token - 1);
        angles += token_angle(token);
        has_type |= TOKEN_IS_ANY(token, "decltype", "typeof", "__typeof__");
        if (is_inside || (token_is(token, "[") && token_is(token + 1, "["))) continue;
        if (TOKEN_IS_ANY(token, "=", "[")) break;
        if (token_is(token, "(")) {
            end = token->partner;
            while (i + 2 < end && !token_closes(&at[i + 1]) &&
                   (at[i + 1].lexeme.kind != LEX_WORD || is_qualifier(&at[i + 1])))
                i++;
            return token_is_name(&at[i + 1]) && !is_qualifier(&at[i + 1])
                       ? (Parameter){.name = i + 1}
                       : (Parameter){.name_goes = end};
        }
        parameter.is_pack |= token_is(token, ".");
        if (token->lexeme.kind != LEX_WORD || is_qualifier(token)) continue;
        if (has_type && !is_type_keyword(token) && !token_is(token - 1, ":") &&
            !token_is(token + 1, ":"))
            parameter.name = i;
        has_type = true;
    }
    parameter.name_goes = i < end ? i : end;
    return parameter;
}

// The same parameters three ways: as the body's own, as types, and as arguments.
typedef struct Signature {
    Text declared, types, passed;
    Text names; // with a space after each
    int count;
    bool has_restrict;
} Signature;

static void add_parameter(Signature *signature, Token *at, int first, int end) {
    const Parameter parameter = read_parameter(at, first, end);
    const char *outer = format("emu_argument_%d", signature->count++),
               *dots = parameter.is_pack ? "..." : "";
    if (parameter.name)
        at[parameter.name].replacement = outer;
    else
        token_put_before(&at[parameter.name_goes], format(" %s", outer));
    TEXT_PRINT(&signature->declared, "%s::emu::Parameter<decltype(%s)>%s %s",
               signature->declared.length ? ", " : "", outer, dots,
               parameter.name ? token_text(&at[parameter.name]) : "");
    TEXT_PRINT(&signature->names, "%s ", parameter.name ? token_text(&at[parameter.name]) : "");
    TEXT_PRINT(&signature->types, ", decltype(%s)%s", outer, dots);
    TEXT_PRINT(&signature->passed, ", %s%s", outer, dots);
    for (int i = first; i < end; i = at[i].partner + 1)
        signature->has_restrict |= TOKEN_IS_ANY(&at[i], "__restrict", "__restrict__");
}

static Signature read_signature(Token *at, int opening) {
    Signature signature = {text_from(""), text_from(""), text_from(""), text_from(""), 0, false};
    const int closing = at[opening].partner;
    if (closing == opening + 2 && token_is(&at[opening + 1], "void")) return signature;
    bool in_default = false;
    for (int first = opening + 1, i = first, angles = 0; first < closing;
         i = i < closing ? at[i].partner + 1 : i) {
        in_default |= angles == 0 && token_is(&at[i], "=");
        if (!in_default) angles += token_angle(&at[i]);
        if (i < closing && (!token_is(&at[i], ",") || angles > 0)) continue;
        add_parameter(&signature, at, first, i < closing ? i : closing);
        first = i + 1;
        in_default = false;
    }
    return signature;
}

static void wrap_body(Rewriter *rewriter, int parameters, int opening, const char *bounds,
                      const char *cluster) {
    Token *at = rewriter->tokens.at;
    const int closing = rewriter->kernel_end = at[opening].partner;
    const Signature signature = read_signature(at, parameters);
    token_put_after(
        &at[opening],
        format(" static constexpr const char *emu_kernel_name = \"%s\";"
               " struct emu_kernel { char unused; enum { emu_is_left_out = %d };"
               " static const char *unit() { return %s; }"
               " static unsigned emu_bound() { return ::emu::launch_bounds%s; }"
               " static const char *emu_names() { return \"%s\"; }"
               " static void run(%s) {",
               token_is_name(&at[parameters - 1]) ? token_text(&at[parameters - 1]) : "kernel",
               rewriter->how.leaves_kernels_out,
               as_c_string(format("%s %s", rewriter->how.unit, rewriter->how.folder)), bounds,
               signature.names.bytes, signature.declared.bytes));
    token_put_before(&at[natural_end(at, closing)], "emu_cursor.reached_end = true; ");
    token_put_after(&at[closing],
                    format(" }; %s::emu::run_grid<emu_kernel%s>(__func__, {%s, %d}, %s%s);"
                           " (void)emu_kernel_name; }",
                           cluster, signature.types.bytes, at[opening].file, at[opening].line,
                           signature.has_restrict ? "true" : "false", signature.passed.bytes));
}

void kernels_rewrite(Rewriter *rewriter, Declaration declaration) {
    Token *at = rewriter->tokens.at;
    const char *bounds = NULL, *cluster = "";
    int parameters = 0;
    for (int i = declaration.first, angles = 0; i < declaration.last; i = at[i].partner + 1) {
        angles += token_angle(&at[i]);
        if (token_is(&at[i], "__global__")) parameters = 0; // those were a `requires` clause's
        if (!token_is(&at[i], "(") || at[i].partner <= i || angles > 0) continue;
        if (TOKEN_IS_ANY(&at[i - 1], "__launch_bounds__", "__cluster_dims__", "__maxnreg__")) {
            const char *given = tokens_spell(&rewriter->tokens, i, at[i].partner);
            if (token_is(&at[i - 1], "__launch_bounds__")) bounds = given;
            if (token_is(&at[i - 1], "__cluster_dims__"))
                cluster = format("emu_next_launch_has_clusters(dim3%s); ", given);
            tokens_erase(&rewriter->tokens, i - 1, at[i].partner);
        } else if (!token_is_decoration(&at[i - 1]) && !parameters) {
            parameters = i;
        }
    }
    if (!parameters) return;
    const char *name = token_text(&at[parameters - 1]);
    if (token_is(&at[declaration.last], "{") && at[declaration.last].partner > declaration.last) {
        for (size_t i = 0; !bounds && i < rewriter->bounded_kernels.count; i++)
            if (equal(rewriter->bounded_kernels.items[i], name))
                bounds = rewriter->their_bounds.items[i];
        wrap_body(rewriter, parameters, declaration.last, bounds ? bounds : "()", cluster);
    } else if (bounds) {
        LIST_ADD(&rewriter->bounded_kernels, name);
        LIST_ADD(&rewriter->their_bounds, bounds);
    }
}
