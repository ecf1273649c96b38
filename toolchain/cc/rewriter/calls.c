#include "calls.h"

#include <string.h>

static bool is_cuda_call(const Token *token) {
    const char *name = token->lexeme.start;
    return token->lexeme.kind == LEX_WORD &&
           (starts_with(name, "cuda") || starts_with(name, "cublasGemm")) &&
           token_is(token + 1, "(");
}

static bool needs_shared_addresses(const Token *token) {
    const Lexeme lexeme = token->lexeme;
    const bool is_string = lexeme.kind == LEX_STRING || lexeme.kind == LEX_RAW_STRING;
    return (is_string ? strstr(token_text(token), ".shared") || strstr(token_text(token), "mapa.")
                      : TOKEN_IS_ANY(token, "__cvta_generic_to_shared", "__nvvm_get_smem_pointer",
                                     "this_cluster", "__cluster_map_shared_rank")) &&
           !token_is_ours(token);
}

void calls_survey(Rewriter *rewriter) {
    for (const Token *token = rewriter->tokens.at + 1; token->lexeme.kind != LEX_END; token++) {
        if (token_is(token, "volatile")) rewriter->has_volatile |= token_is_users(token);
        rewriter->has_shared_addresses |= needs_shared_addresses(token);
        rewriter->has_thrust |=
            token_is(token, "checked_call") && strstr(token->file, "/emu/thrust_calls.h");
        if (!is_cuda_call(token) || !token_is_name(token - 1)) continue;
        List *names = token_is_ours(token) ? &rewriter->runtime_calls : &rewriter->users_calls;
        if (names->count < 1000 && !list_has(names, token_text(token)))
            LIST_ADD(names, token_text(token));
    }
}

static bool is_member(const Token *name) {
    return token_is(name - 1, ".") || (token_is(name - 1, ">") && token_is(name - 2, "-"));
}

// The first token of `name`, `::name` or `std::name`, or null if it belongs to something else.
static Token *start_of_global(Token *name) {
    if (is_member(name)) return NULL;
    if (!token_is(name - 1, ":") || !token_is(name - 2, ":")) return name;
    return token_is(name - 3, "std")                            ? name - 3
           : token_is_name(name - 3) || token_is(name - 3, ">") ? NULL
                                                                : name - 2;
}

static bool starts_statement(const Token *at, const Token *token) {
    const Token *previous = token - 1;
    if (token_is(previous, ")"))
        return TOKEN_IS_ANY(&at[previous->partner - 1], "if", "for", "while") ||
               (token_is(previous - 1, "void") && token_is(previous - 2, "("));
    if (token_is(previous, ":"))
        return token_is(previous - 1, "default") || token_is(previous - 2, "case");
    return TOKEN_IS_ANY(previous, ";", "{", "}", "else", "do");
}

// In `a(), b();` both are dropped. In `{a(), b()}` and `({ a(); })` neither is.
static void mark_dropped_results(Rewriter *rewriter, int name) {
    Token *at = rewriter->tokens.at;
    int end = name;
    while (is_cuda_call(&at[end]) && at[end + 1].partner > end + 1 &&
           token_is(&at[at[end + 1].partner + 1], ","))
        end = at[end + 1].partner + 2;
    end = tokens_statement_end(&rewriter->tokens, end);
    if (!token_is(&at[end], ";") || (token_is(&at[end + 1], "}") && token_is(&at[end + 2], ")") &&
                                     token_is(&at[at[end + 1].partner - 1], "(")))
        return;
    for (int i = name; i < end && is_cuda_call(&at[i]); i = at[i + 1].partner + 2) {
        Token *closing = &at[at[i + 1].partner];
        const char *called = token_text(&at[i]);
        if (!TOKEN_IS_ANY(closing + 1, ",", ";")) return;
        if (list_has(&rewriter->runtime_calls, called) && !list_has(&rewriter->users_calls, called))
            token_put_after(closing, ", emu_result_ignored()");
    }
}

// Arguments that cannot be passed on through a template, such as {}, leave the call as it is.
static void check_thrust_call(const Rewriter *rewriter, Token *library) {
    const Token *at = rewriter->tokens.at;
    Token *name = library + 3, *opening = library + 4;
    const bool regroups = TOKEN_IS_ANY(name, "reduce", "inclusive_scan", "exclusive_scan");
    if (!rewriter->has_thrust || !token_is(opening, "(") || !token_is_users(library) ||
        token_is(library - 1, ":") ||
        !(regroups || TOKEN_IS_ANY(name, "sort", "stable_sort", "sort_by_key", "stable_sort_by_key",
                                   "transform", "transform_reduce", "fill", "sequence", "copy",
                                   "copy_if", "count", "count_if", "for_each", "min_element",
                                   "max_element", "inner_product", "reduce_by_key", "unique",
                                   "remove_if", "reverse", "find", "gather", "scatter")))
        return;
    for (const Token *token = opening; token < &at[opening->partner];
         token = &at[token == opening ? token + 1 - at : token->partner + 1])
        if (TOKEN_IS_ANY(token, "(", ",") && TOKEN_IS_ANY(token + 1, "{", "__null")) return;
    token_put_before(
        library,
        format("::emu::checked_call<%d>([](auto &&...emu_given) -> decltype(auto) { return ",
               regroups));
    opening->replacement = "(static_cast<decltype(emu_given)>(emu_given)...); }, ";
}

void calls_rewrite_on_host(Rewriter *rewriter, int i) {
    Token *name = &rewriter->tokens.at[i];
    if (token_is(name, "thrust")) check_thrust_call(rewriter, name);
    if (!is_cuda_call(name) || token_is_ours(name) || token_is_name(name - 1)) return;
    const Token *start = start_of_global(name);
    if (!start) return;
    if (starts_statement(rewriter->tokens.at, start)) mark_dropped_results(rewriter, i);

    // Only C++ has emu/typed_calls.h, and with it this overload.
    const bool is_cxx = list_has(&rewriter->runtime_calls, "cudaOccupancyMaxPotentialBlockSize");
    if (is_cxx &&
        TOKEN_IS_ANY(name, "cudaMemcpy", "cudaMemcpyAsync", "cudaMemset", "cudaMemsetAsync") &&
        !list_has(&rewriter->users_calls, token_text(name)))
        name->replacement = format("emu_%s", token_text(name));
}

void calls_rewrite_on_device(Rewriter *rewriter, int i) {
    Token *name = &rewriter->tokens.at[i];
    const bool is_fast = rewriter->how.arithmetic.has_fast_functions &&
                         rewriter->computes_as_device &&
                         TOKEN_IS_ANY(name, "sinf", "cosf", "powf", "expf", "logf");
    if ((!is_fast && !TOKEN_IS_ANY(name, "printf", "fminf", "fmaxf", "sqrtf")) ||
        !token_is(name + 1, "("))
        return;
    Token *start = start_of_global(name);
    if (!start) return;
    if (token_is(start, "std")) start->replacement = "";
    name->replacement = format(is_fast ? "emu_fast_%s" : "emu_%s", token_text(name));
}
