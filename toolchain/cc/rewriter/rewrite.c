// One pass over the tokens. Each scan skips bracketed groups and is not repeated over the same
// ground, so the time is linear in the input.
#include "rewrite.h"

#include <string.h>

#include "asm_statements.h"
#include "calls.h"
#include "casts.h"
#include "expressions.h"
#include "kernels.h"
#include "launches.h"
#include "operands.h"
#include "statements.h"
#include "variables.h"

enum { MAX_NAMESPACES = 32 };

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
        angles += token_angle(&at[i]);
        if (angles > 0 || token_is_decoration(&at[i - 1])) continue;
        if (token_is(&at[i], "=") || (token_is(&at[i], "[") && !token_is(&at[i + 1], "[")))
            return false;
        if (token_is(&at[i], "("))
            return !token_is(&at[i + 1], "*") && at[i + 1].lexeme.kind != LEX_NUMBER;
    }
    return false;
}

// gcc checks no read that passes a struct by value, as in add(a[i], b[i]), unless it inlines the
// call. A function with a barrier must stay a call, and one that calls itself cannot be inlined.
// Where several call each other, one is called before its body is seen.
static bool should_inline(const Rewriter *rewriter, int first, int body) {
    const Token *at = rewriter->tokens.at;
    int opening = first;
    while (opening < body &&
           (!token_is(&at[opening], "(") || token_is_decoration(&at[opening - 1]) ||
            token_is(&at[opening - 1], "operator")))
        opening = at[opening].partner + 1;
    const char *name = token_is_name(&at[opening - 1]) ? token_text(&at[opening - 1]) : "goto";
    if (list_has(&rewriter->called_on_device, name)) return false;
    for (int i = first; i < at[body].partner; i++)
        if (TOKEN_IS_ANY(&at[i], "__noinline__", "noinline", "virtual", "__syncthreads", "sync") ||
            (i > body && token_is(&at[i], name)))
            return false;
    for (int i = opening + 2; opening < body && i < at[opening].partner; i++)
        if (TOKEN_IS_ANY(&at[i + 1], ",", ")") && token_is_name(&at[i]) &&
            (token_is(&at[i - 1], ">") ||
             (at[i - 1].lexeme.kind == LEX_WORD &&
              !TOKEN_IS_ANY(&at[i - 1], "bool", "char", "short", "int", "long", "unsigned",
                            "size_t", "float", "double", "const", "__restrict__"))))
            return true;
    return false;
}

// The line that keeps this function from being marked, or null.
static const Token *unfollowed_in(const Rewriter *rewriter, int first, int body) {
    const Token *at = rewriter->tokens.at;
    const List *places = &rewriter->how.unfollowed;
    for (int i = first; places->count && i <= at[body].partner; i++)
        if ((i == first || at[i].line != at[i - 1].line) && list_has(places, token_place(&at[i])))
            return &at[i];
    return rewriter->how.marks_flow ? NULL : &at[body];
}

static bool is_requirement(const Token *at, int brace) {
    const int keyword = token_is(&at[brace - 1], ")") ? at[brace - 1].partner - 1 : brace - 1;
    return token_is(&at[keyword], "requires") &&
           (keyword == brace - 1 || TOKEN_IS_ANY(&at[keyword - 1], "requires", "&", "|"));
}

// Each of CUB's block primitives gets a thread's rank from RowMajorTid(int x, int y, int z).
static void watch_cubs_ranks(Rewriter *rewriter, int body) {
    Token *at = rewriter->tokens.at;
    const Token *name = &at[at[body - 1].partner - 1];
    if (token_is(name, "RowMajorTid") && name + 10 == &at[body - 1])
        token_put_after(&at[body],
                        format(" emu_block_shape_given(%s, %s, %s);", token_text(name + 3),
                               token_text(name + 6), token_text(name + 9)));
}

static void rewrite_function(Rewriter *rewriter, int first, int qualifier) {
    const Token *at = rewriter->tokens.at;
    bool is_kernel = false, is_constexpr = false, is_for_host = false, in_initialisers = false;
    int i = first;
    for (; !token_closes(&at[i]) && !token_is(&at[i], ";"); i = at[i].partner + 1) {
        in_initialisers |= token_is(&at[i], ":") && token_is(&at[i - 1], ")");
        if (token_is(&at[i], "{") && !(in_initialisers && token_is_name(&at[i - 1])) &&
            !is_requirement(at, i))
            break;
        is_for_host |= token_is(&at[i], "__host__");
        is_kernel |= token_is(&at[i], "__global__");
        is_constexpr |= TOKEN_IS_ANY(&at[i], "constexpr", "consteval");
    }
    rewriter->declaration_end = i > qualifier ? i : qualifier;
    const bool has_body = token_is(&at[i], "{") && at[i].partner > i;
    const Token *unfollowed = NULL;
    if (has_body && i > rewriter->device_function_end) {
        rewriter->device_function_end = at[i].partner;
        rewriter->is_for_host_too = is_for_host;
    }
    if (has_body && i > rewriter->device_code_end && (is_kernel || !at[i].is_system)) {
        const bool is_instrumented = rewriter->how.pass == INSTRUMENTED_PASS;
        const bool is_lambda =
            token_is(&at[qualifier - 1 - token_is(&at[qualifier - 1], "__host__")], "]");
        unfollowed = is_instrumented ? unfollowed_in(rewriter, first, i) : NULL;
        rewriter->marks_flow = is_instrumented && !unfollowed;
        rewriter->local_references = (List){0};
        if (rewriter->marks_flow && !rewriter->how.is_for_clang && !is_kernel && !is_lambda &&
            should_inline(rewriter, qualifier, i))
            rewriter->tokens.at[qualifier].replacement = "__attribute__((always_inline))";
        rewriter->computes_as_device = !(is_for_host && rewriter->how.pass == HOST_PASS);
        if (rewriter->how.rewrites_expressions && rewriter->computes_as_device && !at[i].is_system)
            expressions_rewrite(rewriter, (Declaration){first, i});
        if (!is_constexpr) statements_rewrite(rewriter, i);
        rewriter->device_code_end = at[i].partner;
    }
    if (has_body && rewriter->how.pass == INSTRUMENTED_PASS) watch_cubs_ranks(rewriter, i);
    if (is_kernel) kernels_rewrite(rewriter, (Declaration){first, i});
    if (unfollowed && !is_constexpr)
        token_put_after(&rewriter->tokens.at[i],
                        format(" emu_unfollowed(%s, %d);", unfollowed->file, unfollowed->line));
}

static void rewrite_declaration(Rewriter *rewriter, int qualifier) {
    const Token *at = rewriter->tokens.at;
    const int first = declaration_start(rewriter, qualifier);
    if (declares_function(at, qualifier)) {
        rewrite_function(rewriter, first, qualifier);
        return;
    }
    const int last = rewriter->declaration_end = tokens_statement_end(&rewriter->tokens, qualifier);
    if (token_is(&at[last], ";")) variables_rewrite(rewriter, (Declaration){first, last});
}

// ---- Words

static void rewrite_device_word(Rewriter *rewriter, int i) {
    Token *token = &rewriter->tokens.at[i];
    if (i < rewriter->kernel_end &&
        TOKEN_IS_ANY(token, "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"))
        token->replacement = "emu_kernel_name";
    if (rewriter->how.pass == INSTRUMENTED_PASS && rewriter->how.is_for_clang)
        casts_check_alignment(token);
    List *called = &rewriter->called_on_device;
    if (i > rewriter->declaration_end && TOKEN_IS_ANY(token + 1, "(", "<") &&
        called->count < 1000 && !list_has(called, token_text(token)))
        LIST_ADD(called, token_text(token));
    calls_rewrite_on_device(rewriter, i);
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

    if (i < rewriter->device_function_end && TOKEN_IS_ANY(token, "asm", "__asm__", "__asm"))
        asm_rewrite(rewriter, i, rewriter->is_for_host_too && rewriter->how.pass == HOST_PASS);
    if (token_is(token, "__host__")) token->replacement = "";
    // This pass is not optimised, so it also compiles functions that nothing calls.
    if (token_is(token, "__error__") && rewriter->how.pass == INSTRUMENTED_PASS)
        token->replacement = "__weak__, __warning__";
    if (token_is(token, "decltype")) variables_rewrite_decltype(rewriter, i);
    if (token_is(token, "emu_this_pass"))
        token->replacement = format("(EmuPass)%d", rewriter->how.pass);
    if (token_is(token, "__noinline__") && !TOKEN_IS_ANY(token - 1, "(", ",", ":"))
        token->replacement = "__attribute__((noinline))";
    if (i > rewriter->declaration_end) variables_rewrite_use(rewriter, i);
    if (in_device_code)
        rewrite_device_word(rewriter, i);
    else
        calls_rewrite_on_host(rewriter, i);
}

typedef struct Namespaces {
    int depth, ends[MAX_NAMESPACES];
    const char *outer_scopes[MAX_NAMESPACES];
} Namespaces;

static void follow_namespaces(Rewriter *rewriter, Namespaces *open, int i) {
    const Token *at = rewriter->tokens.at;
    if (open->depth > 0 && i == open->ends[open->depth - 1])
        rewriter->scope = open->outer_scopes[--open->depth];
    if (!token_is(&at[i], "namespace") || open->depth == MAX_NAMESPACES) return;
    const char *scope =
        format("%s%s", rewriter->scope, token_is(&at[i + 1], "{") ? rewriter->how.unit : "");
    for (i++; at[i].lexeme.kind == LEX_WORD || token_is(&at[i], ":"); i++) {
        if (token_is(&at[i], "namespace") || strlen(scope) > 200) return;
        if (at[i].lexeme.kind == LEX_WORD) scope = format("%s%s_", scope, token_text(&at[i]));
    }
    if (!token_is(&at[i], "{")) return;
    open->ends[open->depth] = at[i].partner;
    open->outer_scopes[open->depth++] = rewriter->scope;
    rewriter->scope = scope;
}

// The instrumented pass wraps each loop in a block, which would part it from a pragma such as
// `unroll`. So those become comments, which optimiser.c reads.
static const char *without_loop_pragmas(const char *source) {
    static const char *const pragmas[] = {"unroll",     "nounroll",  "omp",
                                          "GCC unroll", "GCC ivdep", "clang loop"};
    char *copy = format("%s", source);
    for (char *at = copy; (at = strstr(at, "\n#pragma "));) {
        at++;
        for (size_t i = 0; i < COUNT_OF(pragmas); i++)
            if (starts_with(at + strlen("#pragma "), pragmas[i]))
                memset(at, '/', strlen("#pragma"));
    }
    return copy;
}

Rewritten rewrite(const char *source, Rewriting how) {
    Rewriter rewriter = {.tokens = tokens_read(
                             how.pass == INSTRUMENTED_PASS ? without_loop_pragmas(source) : source),
                         .how = how,
                         .scope = ""};
    const Token *at = rewriter.tokens.at;
    Namespaces namespaces = {0};
    calls_survey(&rewriter);
    operands_survey(&rewriter);
    for (int i = 1; i < rewriter.tokens.count && !rewriter.error; i++) {
        follow_namespaces(&rewriter, &namespaces, i);
        if (at[i].lexeme.kind == LEX_WORD)
            rewrite_word(&rewriter, i);
        else if (token_is_triple(&at[i], "<") && !token_is(&at[i - 1], "operator"))
            launches_rewrite(&rewriter, i);
    }
    return rewriter.error ? (Rewritten){.error = rewriter.error}
                          : (Rewritten){.text = tokens_write(&rewriter.tokens)};
}
