// One pass over the tokens. Each scan skips bracketed groups and is not repeated over the same
// ground, so the time is linear in the input.
#include "rewrite.h"

#include "casts.h"
#include "tokens.h"
#include "variables.h"

typedef struct Rewriter {
    Tokens tokens;
    Rewritten result;
    Checks checks;
    int declaration_end, device_code_end, kernel_end, latest_launch; // positions in `tokens`
} Rewriter;

static void refuse(Rewriter *rewriter, const Token *token, const char *reason) {
    rewriter->result.error = format("%s: error: %s\n", token_place(token), reason);
}

// ---- Launches

static bool is_triple(const Token *token, const char *bracket) {
    return token_is(token, bracket) && token_is(token + 1, bracket) && token_is(token + 2, bracket);
}

static int opening_angle(const Rewriter *rewriter, int i) {
    for (int depth = 0; i > rewriter->latest_launch; i--) {
        const Token *token = &rewriter->tokens.at[i];
        if (token->partner < i) i = token->partner;
        depth += token_is(token, ">") - token_is(token, "<");
        if (depth == 0) return i;
    }
    return 0;
}

static bool is_name(const Token *token) {
    return token->lexeme.kind == LEX_WORD && !TOKEN_IS_ANY(token, "return", "else", "do", "if",
                                                           "while", "for", "switch", "constexpr");
}

// Walks back over `name`, `name<T>`, `table[i]`, `(*pointer)` and the like, joined by ::, . or ->.
// Returns the first token, or 0 if there is no such expression.
static int kernel_expression_start(const Rewriter *rewriter, int last) {
    const Token *at = rewriter->tokens.at;
    for (int i = last; i > rewriter->latest_launch;) {
        if (token_is(&at[i], "]") && at[i].partner < i) {
            i = at[i].partner - 1;
        } else if (token_is(&at[i], ">")) {
            i = opening_angle(rewriter, i) - 1;
        } else if (token_is(&at[i], ")") && at[i].partner < i) {
            i = at[i].partner - 1;
            if (!is_name(&at[i]) && !token_is(&at[i], ">")) return i + 1;
        } else if (!is_name(&at[i])) {
            return 0;
        } else if (token_is(&at[i - 1], ":") && token_is(&at[i - 2], ":")) {
            i -= 3;
            if (!is_name(&at[i]) && !token_is(&at[i], ">")) return i + 1;
        } else if (token_is(&at[i - 1], ">") && token_is(&at[i - 2], "-")) {
            i -= 3;
        } else if (token_is(&at[i - 1], ".")) {
            i -= 2;
        } else {
            return i;
        }
    }
    return 0;
}

static int configuration_end(const Token *at, int i) {
    for (; !token_closes(&at[i]) && !token_is(&at[i], ";"); i = at[i].partner + 1) {
        if (is_triple(&at[i], "<")) break;
        if (is_triple(&at[i], ">") && token_is(&at[i + 3], "(") && at[i + 3].partner > i + 3)
            return i;
    }
    return 0;
}

static void rewrite_launch(Rewriter *rewriter, int opening) {
    Tokens *tokens = &rewriter->tokens;
    Token *at = tokens->at;
    const int start = kernel_expression_start(rewriter, opening - 1);
    const int closing = configuration_end(at, opening + 3);
    if (opening < rewriter->device_code_end) {
        refuse(rewriter, &at[opening],
               "the emulator lacks dynamic parallelism (a launch in device code)");
    } else if (start <= rewriter->latest_launch || closing == 0) {
        refuse(rewriter, &at[opening],
               "a launch has the form kernel<<<blocks, threads>>>(arguments)");
    } else {
        const char *kernel = tokens_spell(tokens, start, opening - 1);
        tokens_erase(tokens, start, opening + 2);
        tokens_erase(tokens, closing, closing + 2);
        at[opening].replacement = "(::emu::Launch(";
        at[closing].replacement = format("), %s", kernel);
        at[at[closing + 3].partner].after = ")";
        rewriter->latest_launch = opening;
    }
}

// ---- Kernels and device functions

// A `return;` that is the body's last statement ends a thread just as the closing brace does.
static int natural_end(const Token *at, int closing) {
    const bool returns = token_is(&at[closing - 1], ";") && token_is(&at[closing - 2], "return") &&
                         TOKEN_IS_ANY(&at[closing - 3], ";", "{", "}");
    return returns ? closing - 2 : closing;
}

static void wrap_kernel(Rewriter *rewriter, int opening, const char *bounds) {
    Token *at = rewriter->tokens.at;
    const int closing = rewriter->kernel_end = at[opening].partner;
    at[opening].after = format(" static const char *const emu_kernel_name = __func__;"
                               " ::emu::run_grid(emu_kernel_name, %s, %d, ::emu::launch_bounds%s,"
                               " [&] { return [=]() mutable -> void {",
                               at[opening].file, at[opening].line, bounds);
    at[natural_end(at, closing)].before = "emu_cursor.reached_end = true; ";
    at[closing].after = "; }); }";
}

static void rewrite_function(Rewriter *rewriter, int first) {
    Token *at = rewriter->tokens.at;
    const char *bounds = "()";
    bool is_kernel = false, in_initialisers = false;
    int i = first;
    for (; !token_closes(&at[i]) && !token_is(&at[i], ";"); i = at[i].partner + 1) {
        in_initialisers |= token_is(&at[i], ":") && token_is(&at[i - 1], ")");
        if (token_is(&at[i], "{") && !(in_initialisers && is_name(&at[i - 1]))) break;
        is_kernel |= token_is(&at[i], "__global__");
        if (token_is(&at[i], "__launch_bounds__") && token_is(&at[i + 1], "(")) {
            bounds = tokens_spell(&rewriter->tokens, i + 1, at[i + 1].partner);
            tokens_erase(&rewriter->tokens, i, at[i + 1].partner);
        }
    }
    rewriter->declaration_end = i;
    if (!token_is(&at[i], "{") || at[i].partner == i) return;
    if (at[i].partner > rewriter->device_code_end) rewriter->device_code_end = at[i].partner;
    if (is_kernel) wrap_kernel(rewriter, i, bounds);
}

// ---- Declarations

static int declaration_start(const Rewriter *rewriter, int i) {
    const Token *at = rewriter->tokens.at;
    while (i - 1 > rewriter->declaration_end &&
           !TOKEN_IS_ANY(&at[i - 1], ";", "{", "}", "(", "[")) {
        const int previous = at[i - 1].partner;
        if (previous <= rewriter->declaration_end ||
            (previous == i - 1 && token_closes(&at[i - 1])))
            break;
        i = previous;
    }
    return i;
}

// A function shows by its parameter list, which comes before any size or initial value.
static bool declares_function(const Token *at, int i) {
    for (int angles = 0; !token_closes(&at[i]); i = at[i].partner + 1) {
        if (TOKEN_IS_ANY(&at[i], "operator", "__global__")) return true;
        if (TOKEN_IS_ANY(&at[i], ";", "{", "__shared__", "__constant__")) return false;
        angles += token_is(&at[i], "<") - token_is(&at[i], ">");
        if (angles > 0 || is_decoration(&at[i - 1])) continue;
        if (token_is(&at[i], "=") || (token_is(&at[i], "[") && !token_is(&at[i + 1], "[")))
            return false;
        if (token_is(&at[i], "("))
            return !token_is(&at[i + 1], "*") && at[i + 1].lexeme.kind != LEX_NUMBER;
    }
    return false;
}

static void rewrite_declaration(Rewriter *rewriter, int qualifier) {
    const Token *at = rewriter->tokens.at;
    const int first = declaration_start(rewriter, qualifier);
    if (declares_function(at, qualifier)) {
        rewrite_function(rewriter, first);
        return;
    }
    int last = qualifier;
    while (!token_closes(&at[last]) && !token_is(&at[last], ";"))
        last = at[last].partner + 1;
    rewriter->declaration_end = last;
    if (token_is(&at[last], ";"))
        variables_rewrite(&rewriter->tokens,
                          (Declaration){first, last, qualifier < rewriter->device_code_end},
                          rewriter->checks != NO_CHECKS);
}

static void rewrite_word(Rewriter *rewriter, int i) {
    Token *token = &rewriter->tokens.at[i];
    const bool in_device_code = i < rewriter->device_code_end;
    const bool is_qualifier = TOKEN_IS_ANY(token, "__global__", "__device__", "__shared__",
                                           "__constant__", "__managed__");
    if (is_qualifier && !token->replacement) token->replacement = "";
    if ((is_qualifier || (in_device_code && token_is(token, "static"))) &&
        i > rewriter->declaration_end)
        rewrite_declaration(rewriter, i);

    if (token_is(token, "__noinline__") && !TOKEN_IS_ANY(token - 1, "(", ",", ":"))
        token->replacement = "__attribute__((noinline))";
    if (i < rewriter->kernel_end &&
        TOKEN_IS_ANY(token, "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"))
        token->replacement = "emu_kernel_name";
    if (!in_device_code) return;
    if (rewriter->checks == CHECKS_AND_CASTS) casts_check_alignment(token);
    if (TOKEN_IS_ANY(token, "asm", "__asm__", "__asm"))
        refuse(rewriter, token, "the emulator lacks inline PTX assembly");
    if (token_is(token, "volatile") && !rewriter->result.note)
        rewriter->result.note = format(
            "%s: note: if this `volatile` counts on a warp's threads running in lock step, "
            "add __syncwarp(). Neither the emulator nor a GPU since Volta promises lock step.\n",
            token_place(token));
}

Rewritten rewrite(const char *source, Checks checks) {
    Rewriter rewriter = {.tokens = tokens_read(source), .checks = checks};
    const Token *at = rewriter.tokens.at;
    for (int i = 1; i < rewriter.tokens.count && !rewriter.result.error; i++) {
        if (at[i].lexeme.kind == LEX_WORD)
            rewrite_word(&rewriter, i);
        else if (is_triple(&at[i], "<") && !token_is(&at[i - 1], "operator"))
            rewrite_launch(&rewriter, i);
    }
    if (!rewriter.result.error) rewriter.result.text = tokens_write(&rewriter.tokens);
    return rewriter.result;
}
