#include "calls.h"

static bool is_cuda_call(const Token *token) {
    return token->lexeme.kind == LEX_WORD && starts_with(token->lexeme.start, "cuda") &&
           token_is(token + 1, "(");
}

void calls_survey(Rewriter *rewriter) {
    for (const Token *token = rewriter->tokens.at + 1; token->lexeme.kind != LEX_END; token++) {
        if (token_is(token, "volatile")) rewriter->has_volatile |= token_is_users(token);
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

void calls_rewrite_on_host(Rewriter *rewriter, int i) {
    Token *name = &rewriter->tokens.at[i];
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
    if (!TOKEN_IS_ANY(name, "printf", "fminf", "fmaxf", "sqrtf") || !token_is(name + 1, "("))
        return;
    Token *start = start_of_global(name);
    if (!start) return;
    if (token_is(start, "std")) start->replacement = "";
    name->replacement = format("emu_%s", token_text(name));
}
